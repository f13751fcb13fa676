// What the views read.

/** @import {Description} from "./types.js" */

export const state = {
  /** All that the gateway has sent. @type {Description} */
  latest: {},
  /** The same, except while a count waits for its start. @type {Description} */
  shown: {},
  shift: 0,
  /** @type {Record<string, string>} */
  labels: {},
  connected: false,
  /** @type {{text: string, again?: boolean} | null} */
  bye: null,
  chatOpen: false,
  chatRead: 0,
  redraw() {},
};

/** @param {string} key one of client/web/labels.py */
export function label(key) {
  return state.labels[key] ?? "";
}

export function shownGame() {
  return state.shown.page?.kind === "game" ? state.shown.page : undefined;
}
