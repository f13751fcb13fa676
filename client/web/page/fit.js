// What CSS cannot fit by itself is measured here, after each redraw. A television of 2023 has no
// container units, and no browser can shorten a name so that it still differs from the others.

import { all, h } from "./dom.js";
import { state } from "./state.js";

const SCALES = [1, 0.93, 0.86, 0.8, 0.74, 0.68, 0.62, 0.56, 0.5, 0.44, 0.38];
/** What each element was last fitted to, so that it is not measured again for nothing. */
const fitted = /** @type {WeakMap<Element, string>} */ (new WeakMap());

/** A person's name, in the longest spelling that fits the width that CSS gives it. */
export function nameView(/** @type {string} */ name) {
  const drawn = h("span.short", { key: name, "data-name": name, "aria-hidden": "true" }, name);
  return [drawn, h("span.unseen", {}, name)];
}

export function fitAll() {
  for (const stage of all(".stage")) {
    stage.style.setProperty("--wide", `${stage.clientWidth / 100}px`);
    stage.style.setProperty("--high", `${stage.clientHeight / 100}px`);
  }
  for (const box of all("[data-fit]")) shrink(box);
  shorten(all("[data-name]"));
}

/** Lowers the box's `--scale` until what it holds fits. @param {HTMLElement} box */
function shrink(box) {
  const facts = () => `${innerWidth}/${innerHeight}/${box.clientHeight}/${box.textContent}`;
  if (fitted.get(box) === facts()) return;
  for (const scale of SCALES) {
    box.style.setProperty("--scale", String(scale));
    if (holdsAll(box)) break;
  }
  fitted.set(box, facts());
}

/** Offsets leave animations out, which `scrollHeight` would not. @param {HTMLElement} box */
function holdsAll(box) {
  const children = /** @type {HTMLElement[]} */ ([...box.children]);
  return children.every(({ offsetTop, offsetHeight, offsetWidth }) =>
    offsetTop + offsetHeight <= box.clientHeight + 1 && offsetWidth <= box.clientWidth + 1
  );
}

/** All are tried together, since each try costs a layout. @param {HTMLElement[]} names */
function shorten(names) {
  let tooLong = names.filter((element) => {
    const size = getComputedStyle(element).fontSize;
    const facts = `${element.clientWidth}/${size}/${spellings(element)}`;
    return fitted.get(element) !== facts && fitted.set(element, facts);
  });
  for (let step = 0; tooLong.length; step++) {
    for (const element of tooLong) {
      /** @type {Text} */ (element.firstChild).data = spellings(element)[step];
    }
    tooLong = tooLong.filter((it) => it.scrollWidth > it.clientWidth && spellings(it)[step + 1]);
  }
}

/** @param {HTMLElement} element */
function spellings({ dataset: { name = "" } }) {
  const shorter = state.shown.short_names?.[name];
  return Array.isArray(shorter) ? [name, ...shorter] : [name]; // Somebody may be "constructor".
}
