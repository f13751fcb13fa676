// Looks for a table whose host has fallen silent, at the pages of those who could take it over.

/** @import {HeirList} from "./types.js" */
import { now } from "./clock.js";
import { state } from "./state.js";
import { linkTo, television } from "./storage.js";

const LOOK_AFTER = 5, LOOK_EVERY = 1.5, MOST_PAGES = 160;
const FOUND_FOR = 3 * LOOK_EVERY; // A table that has stopped answering is no longer offered.

let table = "";
/** Those who have gone stay listed, since taking the table over takes one out of the roster. */
const names = /** @type {Map<string, string>} */ (new Map());
/** @type {{name: string, page: string, at: number} | null} */
let found = null;
/** @type {HTMLImageElement[]} */
let asking = [];

/** @param {HeirList} message */
export function noteHeirs(message) {
  if (table !== message.table) names.clear();
  table = message.table;
  for (const { name, pages } of message.heirs) {
    for (const page of pages) {
      names.delete(page);
      if (new URL(page).origin !== location.origin) names.set(page, name);
    }
  }
  for (const page of [...names.keys()].slice(0, -MOST_PAGES)) names.delete(page);
}

export function knowsHeirs() {
  return names.size > 0;
}

export function foundTable() {
  return found && now() - found.at < FOUND_FOR ? found : null;
}

export function keepLooking() {
  setInterval(look, LOOK_EVERY * 1000);
}

function look() {
  for (const image of asking) image.removeAttribute("src"); // This gives the request up.
  asking = [];
  if (state.connected || document.hidden) return;
  if (state.bye?.link && television) return location.replace(linkTo(state.bye.link));
  const ended = state.bye && !state.bye.again;
  if (!ended && now() - state.heardAt > LOOK_AFTER) asking = [...names].map(ask);
  state.redraw(); // What the page says depends on how long it has waited.
}

/** A picture is the one thing that a page can ask of another address with no leave from it. */
function ask(/** @type {[string, string]} */ [page, name]) {
  const image = new Image();
  image.onload = () => {
    if (state.connected) return;
    found = { name, page, at: now() };
    if (television) location.replace(linkTo(page));
    state.redraw();
  };
  image.src = `${page}table.svg?${new URLSearchParams({ id: table, at: String(Date.now()) })}`;
  return image;
}
