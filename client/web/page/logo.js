// A fan of the game's cards, over the first page.

import { h } from "./dom.js";
import { art } from "./parts.js";
import { cardView } from "./pieces.js";

const KINDS = ["cat", "basket", "dog", "kennel"];

export function logo() {
  const cards = KINDS.map((kind) => h("span.card", {}, art(kind)));
  return h("div.logo", { "aria-hidden": "true" }, cards.slice(0, 2), cardView({}), cards.slice(2));
}
