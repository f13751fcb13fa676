// What outlasts a reload: the key that proves the seat, and what the gateway asks to have kept.

/** @import {Keep} from "./types.js" */
/** @typedef {Omit<Keep, "type">} Kept */

const query = new URLSearchParams(location.search);
// A link from the table's last address carries these, since each address has its own storage.
const carried = new URLSearchParams(location.hash.slice(1));
export const television = query.has("watch");
const ITEM = television ? "kinapa-watch" : "kinapa";

/** @type {Kept & {key: string}} */
export const kept = { key: newKey(), name: "", code: "", settings: {}, ...read() };
keep({ code: query.get("code") || kept.code });
if (carried.has("name")) arrive();

/** Gives the link by which this guest sits down at another address. @param {string} page */
export function linkTo(page) {
  const { name, code } = kept, settings = JSON.stringify({ ...kept.settings, seat: "" });
  return `${page}${television ? "?watch" : ""}#${new URLSearchParams({ name, code, settings })}`;
}

function arrive() {
  keep({ name: carried.get("name") ?? "", code: carried.get("code") ?? "" });
  try {
    const settings = JSON.parse(carried.get("settings") ?? "{}");
    keep({ settings: { ...settings, seat: kept.settings.seat ?? "" } });
  } catch {
    // A link that was cut short still gives the name.
  }
  history.replaceState(history.state, "", location.pathname + location.search);
}

/** @param {Partial<Kept>} changes */
export function keep(changes) {
  Object.assign(kept, changes);
  try {
    store().setItem(ITEM, JSON.stringify(kept));
  } catch {
    history.replaceState(kept, ""); // a scanner's built-in browser may have no storage
  }
}

function store() {
  return television ? sessionStorage : localStorage;
}

function read() {
  try {
    return JSON.parse(store().getItem(ITEM) ?? "null") ?? history.state;
  } catch {
    return history.state;
  }
}

function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
