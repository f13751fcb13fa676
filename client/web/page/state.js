// What the views read.

/** @import {Bye, Description} from "./types.js" */

export const state = {
  /** All that the gateway has sent. @type {Partial<Description>} */
  latest: {},
  /** The same, except while a count waits for its start. @type {Partial<Description>} */
  shown: {},
  shift: 0,
  /** @type {Record<string, string>} */
  labels: {},
  connected: false,
  /** @type {Bye | null} */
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
