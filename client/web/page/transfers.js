// Cards and tokens on their way across the table.

/** @import {Place, Transfer} from "./types.js" */
import { byId, h, patch } from "./dom.js";
import { until } from "./link.js";
import { art } from "./parts.js";
import { cardView } from "./pieces.js";
import { shownGame } from "./state.js";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {WeakSet<Element>} */
const started = new WeakSet();

export function drawTransfers() {
  const transfers = reducedMotion.matches ? [] : shownGame()?.transfers ?? [];
  const layer = byId("flying");
  patch(
    layer,
    transfers.map(({ what, start, card }) =>
      h("div", { key: `${what}/${start}` }, what === "card" ? cardView(card ?? {}) : art(what))
    ),
  );
  transfers.forEach((transfer, index) => start(layer.children[index], transfer));
}

/** @param {Element} element @param {Transfer} transfer */
function start(element, transfer) {
  if (started.has(element)) return;
  started.add(element);
  if (until(transfer.end) <= 0) return;
  const from = centre(transfer.source), to = centre(transfer.target);
  const at = (/** @type {number} */ share, /** @type {number} */ scale) => {
    const x = from.x + (to.x - from.x) * share, y = from.y + (to.y - from.y) * share;
    return `translate(${x}px, ${y}px) translate(-50%, -50%) scale(${scale})`;
  };
  element.animate([
    { transform: at(0, 0.5), opacity: 1 },
    { transform: `${at(0.5, 1.25)} rotate(-8deg)`, opacity: 1 },
    { transform: at(1, 0.5), opacity: 1 },
  ], { duration: (transfer.end - transfer.start) * 1000, easing: "ease-in-out" });
}

/** @param {Place | null} place */
function centre(place) {
  const name = place ? `${place.among}-${place.index}` : "middle";
  const box = document.querySelector(`[data-place="${name}"]`)?.getBoundingClientRect();
  return box ? { x: box.x + box.width / 2, y: box.y + box.height / 2 } : { x: 0, y: 0 };
}
