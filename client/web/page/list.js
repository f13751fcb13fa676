// The league's pages: the ladder, the history, a person and the summary.

/** @import {ListPage, Page, Plot} from "./types.js" */
import { all, h } from "./dom.js";
import { gridView } from "./grid.js";
import { toned, words } from "./parts.js";

const MOST_POINTS = 300;
/** @type {Map<string, number>} How far each page was scrolled, for coming back to it. */
const scrolled = new Map();
/** @type {Element | undefined} */
let lastDrawn;

/** @param {ListPage} page */
export function listView(page) {
  const lines = (page.lines ?? []).map((line) => toned("p", line));
  const hasButtons = page.grid?.rows.some((row) => (row.offers?.length ?? 0) > 1);
  const onscroll = () => scrolled.set(page.id, all("main.list")[0]?.scrollTop ?? 0);
  return h(
    "main.list",
    { key: page.id, tabindex: 0, onscroll, class: hasButtons ? "with-offers" : "" },
    words("h2", page.heading),
    page.plot && plotView(page.plot),
    lines.length > 0 && h(page.to_copy ? "div.to-copy" : "div.lines", {}, lines),
    page.grid && gridView(page.grid),
    toned("p", page.note),
  );
}

/** @param {Page | undefined} page */
export function restoreScroll(page) {
  const list = all("main.list")[0];
  if (list && list !== lastDrawn && page?.kind === "list") {
    list.scrollTop = scrolled.get(page.id) ?? 0;
  }
  lastDrawn = list;
}

/** @param {Plot} plot */
function plotView({ values, first, last, spoken }) {
  const low = values.reduce((a, b) => Math.min(a, b)),
    high = values.reduce((a, b) => Math.max(a, b));
  const every = Math.ceil(values.length / MOST_POINTS), end = values.length - 1;
  const points = values.flatMap((value, index) =>
    index % every && index < end
      ? []
      : `${(100 * index / end).toFixed(1)},${(100 * (high - value) / (high - low || 1)).toFixed(1)}`
  );
  const drawing = { viewBox: "-1 -3 102 106", preserveAspectRatio: "none" };
  return h(
    "figure.plot",
    { role: "img", "aria-label": spoken },
    h("div.scale", {}, h("span", {}, high.toFixed()), h("span", {}, low.toFixed())),
    h("svg", drawing, h("polyline", { points: points.join(" ") })),
    h("div.dates", {}, h("span", {}, first), h("span", {}, last)),
  );
}
