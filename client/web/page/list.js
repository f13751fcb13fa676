// The league's pages: the ladder, the history, a person and the summary.

/** @import {ListPage, Plot} from "./types.js" */
import { h } from "./dom.js";
import { gridView } from "./grid.js";
import { toned, words } from "./parts.js";

const MOST_POINTS = 300;

/** @param {ListPage} page */
export function listView(page) {
  const lines = (page.lines ?? []).map((line) => toned("p", line));
  return h(
    "main.list",
    { key: page.id, tabindex: 0 },
    words("h2", page.heading),
    page.plot && plotView(page.plot),
    lines.length > 0 && h(page.to_copy ? "div.to-copy" : "div.lines", {}, lines),
    page.grid && gridView(page.grid),
    toned("p", page.note),
  );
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
