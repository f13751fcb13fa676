// Measures what the page shows now, and lists whatever does not fit.
globalThis.audit = (mustShow, television) => {
  const faults = [], all = (selector, within) => [...within.querySelectorAll(selector)];
  const top = document.querySelector("dialog[open]") ?? document.getElementById("app");
  const remembering = (measure, known = new Map()) => (element) =>
    known.get(element) ?? known.set(element, measure(element)).get(element);
  const style = remembering(getComputedStyle);
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const shared = (a, b) => ({
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const isThere = (box, least = 1) => box.right - box.left > least && box.bottom - box.top > least;
  const outside = (box, limit) => ({
    across: box.left < limit.left - 1 || box.right > limit.right + 1,
    down: box.top < limit.top - 1 || box.bottom > limit.bottom + 1,
  });
  const isShown = (element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !element.closest(".unseen, .bubble");
  const scrolls = (element) => !television && /auto|scroll/.test(style(element).overflowY);

  /** Gives the boxes that an element must stay within, from the innermost out. */
  const limitsOf = remembering((element) => {
    if (element === document.body) return [];
    const outer = limitsOf(element.parentElement);
    const bounds = element.matches("button:not(.seat), .card, .person, .seat .name");
    if (style(element).overflowY === "visible" && !bounds) return outer;
    const limit = element.getBoundingClientRect();
    return [{ limit, scrolls: scrolls(element), older: element.matches(".log") }, ...outer];
  });

  /** Gives the part of a box that is in view, and whether any of it can never be. */
  function clip(box, element) {
    let seen = box, lost = false, scrolled = false;
    for (const { limit, scrolls, older } of limitsOf(element)) {
      const { across, down } = outside(box, limit);
      // A log's older lines leave at the top. Anything else that is above its start is lost.
      const reachable = scrolled || older || (scrolls && box.top >= limit.top - 1);
      lost ||= across || (down && !reachable);
      scrolled ||= older || scrolls;
      seen = shared(seen, limit);
    }
    const { across, down } = outside(box, screen);
    return { seen: shared(seen, screen), lost: lost || across || (down && !scrolled) };
  }

  function lines() {
    const found = [], range = document.createRange();
    const walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode());) {
      const element = node.parentElement, text = node.data.trim();
      if (!text || !isShown(element)) continue;
      const size = parseFloat(style(element).fontSize);
      if (size < (television ? 12 : 9) - 0.05) faults.push(`"${text}" is ${size} px high`);
      range.selectNodeContents(node);
      const boxes = range.getClientRects();
      const wraps = boxes.length > 1 && boxes[boxes.length - 1].top > boxes[0].top + 2;
      if (wraps && /^[\p{L}\d]{1,14}$/u.test(text)) faults.push(`"${text}" is broken`);
      for (const { left, right, top, height } of boxes) {
        // The ink takes less height than the font's whole box.
        const box = { left, right, top: top + 0.22 * height, bottom: top + 0.82 * height };
        const hangs = element.closest(".pair, .flipping") ? element.closest(".stage") : element;
        const { seen, lost } = clip(box, hangs ?? element);
        if (lost) faults.push(`"${text}" is clipped`);
        found.push({ element, text, seen, whole: !outside(box, seen).down });
      }
    }
    return found;
  }

  function checkOverlaps(inView) {
    inView.forEach((line, index) => {
      for (const other of inView.slice(index + 1)) {
        if (other.element === line.element || !isThere(shared(line.seen, other.seen), 1.5)) continue;
        if (!line.element.closest(".flipping") && !other.element.closest(".flipping")) {
          faults.push(`"${line.text}" overlaps "${other.text}"`);
        }
      }
    });
    const solid = all(".seat, .answer, .tokens svg, .held, .raise, .lesson, .timer, .button, .qr, .objects .object", top)
      .filter(isShown).map((it) => [it, clip(it.getBoundingClientRect(), it.parentElement).seen]);
    for (const [thing, box] of solid) {
      for (const { element, text, seen } of inView) {
        if (!isThere(shared(seen, box), 2.5) || thing.contains(element)) continue;
        // These lie over their neighbours' edges on purpose, and their own text stays on top.
        if (!element.closest(".tag, .pair, .flipping")) faults.push(`"${text}" meets ${describe(thing)}`);
      }
    }
  }

  function checkControls() {
    let scrolled = false;
    const controls = all("button, input, a", top).filter(isShown);
    for (const [control, box] of controls.map((it) => [it, it.getBoundingClientRect()])) {
      const piece = control.matches(".object, .held");
      if (control.matches("[tabindex='-1']") && !piece) continue;
      const least = piece && control.dataset.pick && !top.querySelector(".lesson, .bar") ? 40 : 24;
      const side = Math.min(box.width, box.height);
      if (side < least - 0.01) faults.push(`${describe(control)} is ${side.toFixed(1)} px`);
      if (control.matches("[tabindex='-1']")) continue;
      const { seen, lost } = clip(box, control.parentElement);
      if (lost) {
        faults.push(`${describe(control)} cannot be brought into view`);
        continue;
      }
      if (scrolled ||= outside(box, seen).down) control.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = control.getBoundingClientRect();
      const hit = document.elementFromPoint(x + width / 2, y + height / 2);
      if (!control.contains(hit)) faults.push(`${describe(control)} lies under ${describe(hit)}`);
    }
    for (const element of scrolled ? all("*", top) : []) element.scrollTop &&= 0;
  }

  function checkNames() {
    for (const group of all(".seats, .persons, tbody, thead, .ranking, .figures", top)) {
      const people = new Map();
      for (const name of all("[data-name]", group)) {
        const other = people.get(name.textContent) ?? name.dataset.name;
        if (other !== name.dataset.name) faults.push(`two people read "${name.textContent}"`);
        people.set(name.textContent, name.dataset.name);
      }
    }
  }

  function describe(element) {
    const name = element?.getAttribute("aria-label") ?? element?.textContent;
    return `${element?.getAttribute("class")} "${name}"`;
  }

  const found = lines();
  checkOverlaps(found.filter((line) => isThere(line.seen)));
  for (const text of mustShow) {
    const its = found.filter((line) => line.text === text || line.element.dataset.name === text);
    const elements = new Set(its.map((line) => line.element));
    const whole = (element) => its.every((line) => line.element !== element || line.whole);
    if (![...elements].some(whole)) faults.push(`"${text}" is not in view`);
  }
  checkNames();
  checkControls();
  return [...new Set(faults)];
};
