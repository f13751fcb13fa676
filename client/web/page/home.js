// The installed client's first page: the tables on this network, and the other ways to play.

/** @import {HomePage} from "./types.js" */
import { h } from "./dom.js";
import { logo } from "./logo.js";
import { button, menu, words } from "./parts.js";

/** @param {HomePage} page */
export function homeView(page) {
  const none = page.tables.length === 0 && h("p.note", { role: "status" }, page.placeholder);
  return h(
    "main.home",
    {},
    h("div.welcome", {}, logo(), h("p", {}, page.about)),
    h(
      "section",
      {},
      h("h2", {}, page.heading),
      none || menu(page.tables, page.suggested),
      words("p.tone-warning", page.advice),
      button(page.not_listed),
    ),
    h("section", {}, h("h2", {}, page.items_heading), menu(page.items, page.suggested)),
  );
}
