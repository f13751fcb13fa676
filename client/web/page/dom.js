// Views return plain trees, and `patch` changes only what differs. An element that stays keeps its
// focus, its typed text, its animation and any tap that is under way.

/**
 * @typedef {Record<string, unknown>} Props `key` tells siblings apart, `onNAME` is a handler,
 *   `--NAME` a CSS variable, and anything else an attribute
 * @typedef {{tag: string, key: string, props: Props, children: Tree[], text?: string,
 *   node?: Node}} Tree
 * @typedef {Tree | Tree[] | string | false | null | undefined} Child
 */

const SVG_TAGS = new Set(["svg", "use", "polyline"]);
/** @type {WeakMap<Element, Tree[]>} */
const drawn = new WeakMap();

/**
 * @param {string} selector a tag and its fixed classes, as in "p.hint"
 * @param {Props} [props]
 * @param {...(Child | Child[])} children
 * @returns {Tree}
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...names] = selector.split(".");
  const all = [...names, props.class].filter(Boolean).join(" ");
  const key = `${selector}/${props.key ?? ""}`;
  return { tag, key, props: { ...props, class: all || null }, children: trees(children) };
}

/** The names whose values are true. @param {Record<string, unknown>} flags */
export function classes(flags) {
  return Object.keys(flags).filter((name) => flags[name]).join(" ");
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} selector */
export function all(selector) {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
}

/** @param {Element} root @param {...(Child | Child[])} children */
export function patch(root, ...children) {
  const next = trees(children);
  patchChildren(root, drawn.get(root) ?? [], next);
  drawn.set(root, next);
}

/** @param {(Child | Child[])[]} children @returns {Tree[]} */
function trees(children) {
  return children.flat(2).flatMap((child) => {
    if (!child) return [];
    return typeof child === "string"
      ? { tag: "", key: "", props: {}, children: [], text: child }
      : child;
  });
}

/** @param {Element} parent @param {Tree[]} before @param {Tree[]} after */
function patchChildren(parent, before, after) {
  const unused = [...before];
  const nodes = after.map((tree) => {
    const index = unused.findIndex((old) => old.key === tree.key);
    return update(index < 0 ? undefined : unused.splice(index, 1)[0], tree);
  });
  // Removed first, so that those which stay need not move, which would blur them.
  for (const old of unused) if (old.node) parent.removeChild(old.node);
  let place = parent.firstChild;
  for (const node of nodes) {
    if (node === place) place = place.nextSibling;
    else parent.insertBefore(node, place);
  }
}

/** @param {Tree | undefined} old @param {Tree} tree */
function update(old, tree) {
  const node = tree.node = old?.node ?? create(tree.tag);
  if (!tree.tag) {
    if (old?.text !== tree.text) node.textContent = tree.text ?? "";
    return node;
  }
  const element = /** @type {HTMLElement} */ (node);
  const before = old?.props ?? {};
  for (const name in before) if (!(name in tree.props)) set(element, name, null);
  for (const name in tree.props) {
    if (tree.props[name] !== before[name]) set(element, name, tree.props[name]);
  }
  patchChildren(element, old?.children ?? [], tree.children);
  return node;
}

/** @param {string} tag */
function create(tag) {
  if (!tag) return document.createTextNode("");
  if (SVG_TAGS.has(tag)) return document.createElementNS("http://www.w3.org/2000/svg", tag);
  return document.createElement(tag);
}

/** @param {HTMLElement} element @param {string} name @param {unknown} value */
function set(element, name, value) {
  const absent = value === undefined || value === null || value === false;
  if (name === "key") return;
  if (name.startsWith("on")) Reflect.set(element, name, absent ? null : handler(value));
  else if (name.startsWith("--")) element.style.setProperty(name, absent ? "" : String(value));
  else if (absent) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : String(value));
}

/**
 * Drops what a handler returns, because the browser cancels an event whose handler returns false.
 * @param {unknown} handle
 */
function handler(handle) {
  return /** @param {Event} event */ (event) => {
    /** @type {(event: Event) => unknown} */ (handle)(event);
  };
}
