// What the views read.

/** @import {HandAnswer, Bye, Description} from "./types.js" */

export const state = {
  /** All that the gateway has sent. @type {Partial<Description>} */
  latest: {},
  /** The same, except while a count waits for its start. @type {Partial<Description>} */
  shown: {},
  shift: 0,
  /** Until the gateway sends them, these are words.js's. @type {Record<string, string>} */
  labels: Object(globalThis).kinapaWords[document.documentElement.lang],
  connected: false,
  /** When the gateway was last heard, or else when the page was loaded. */
  heardAt: 0,
  /** How many sockets in a row have failed, although the gateway answered other requests. */
  failedSockets: 0,
  /** @type {HandAnswer | null} */
  answered: null,
  /** The last tap, until the gateway has it. @type {{id: string, since: number, socket: unknown} | null} */
  unheard: null,
  /** A notice of the page's own. */
  warning: "",
  /** @type {Bye | null} */
  bye: null,
  /** A change that cannot wait is on its way to the screen, and a redraw would delay it. */
  painting: false,
  chatOpen: false,
  chatRead: 0,
  redraw() {},
};

const WARNING_SECONDS = 8;
let warningTimer = 0;

/** The next redraw shows it. @param {string} text */
export function warn(text) {
  state.warning = text;
  clearTimeout(warningTimer);
  warningTimer = setTimeout(() => {
    if (!state.connected) return warn(text); // It has not been seen yet.
    state.warning = "";
    state.redraw();
  }, WARNING_SECONDS * 1000);
}

/** @param {string} key one of client/web/labels.py */
export function label(key) {
  return state.labels[key] ?? "";
}

export function shownGame() {
  return state.shown.page?.kind === "game" ? state.shown.page : undefined;
}
