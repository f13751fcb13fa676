// The socket to the gateway, which comes back by itself when it is lost.

/** @import {GatewayMessage, PageMessage} from "./types.js" */
import { copyText } from "./clipboard.js";
import { now, ServerClock } from "./clock.js";
import { noteHeirs } from "./following.js";
import { label, shownGame, state, warn } from "./state.js";
import { keep, kept, television } from "./storage.js";

const SILENCE = 3.5, FIRST_RETRY = 0.3, LAST_RETRY = 1, ASK_FOR = 1.5, SLOW = 0.7;

/** @type {WebSocket | null} */
let socket = null;
let clock = new ServerClock();
let heardAt = 0, retry = FIRST_RETRY, retryTimer = 0;
/** @type {AbortController | null} */
let asking = null;
/** Whether the page has been shown something and told no goodbye, which it may then have missed. */
let resumes = false;

/** @param {PageMessage} message */
export function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

/** Takes an offer, and tells the reader if the gateway is slow to confirm it, or never does. */
export function act(/** @type {string} */ offer, text = "", code = "") {
  const { page, commands } = state.shown;
  const copies = commands?.some((it) => it.id === offer && it.name === "copy");
  if (copies && page?.kind === "list") copyText(page.to_copy ?? "");
  const id = String(Math.random());
  state.unheard = { id, since: state.unheard?.since ?? now(), socket };
  send({ type: "act", offer, text, code, id });
  setTimeout(() => state.unheard && state.redraw(), SLOW * 1000 + 10);
}

/** For what shows in its own way whether it arrived, or does not matter. */
export function actQuietly(/** @type {string} */ offer, text = "") {
  send({ type: "act", offer, text });
}

export function isSlowToHear() {
  return state.unheard !== null && now() - state.unheard.since > SLOW;
}

/** Seconds from now to a time in the description. @param {number} time */
export function until(time) {
  return clock.local(time - state.shift) - now();
}

export function clockKnown() {
  return clock.known;
}

export function connect() {
  drop();
  if (!state.bye?.again) state.bye = null;
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  socket = new WebSocket(`${scheme}://${location.host}/socket`);
  clock = new ServerClock();
  heardAt = now();
  state.latest = {};
  state.answered = null;
  state.failedSockets += 1; // Its first message takes this back.
  const language = navigator.languages.slice(0, 12).join();
  const facts = { language, watch: television, resumes, learning: Boolean(shownGame()?.lesson) };
  socket.onopen = () => send({ type: "hello", ...kept, ...facts });
  socket.onmessage = (event) => {
    state.heardAt = heardAt = now();
    state.failedSockets = 0;
    receive(JSON.parse(event.data));
  };
  socket.onclose = lose;
  state.redraw();
}

export function stayConnected() {
  const resume = () => {
    if (document.hidden || (state.bye && !state.bye.again)) return;
    if (!socket || silent()) reconnect();
  };
  document.addEventListener("visibilitychange", resume);
  addEventListener("online", resume);
  setInterval(() => !document.hidden && silent() && lose(), 250);
  connect();
}

/** @param {GatewayMessage} message */
function receive(message) {
  switch (message.type) {
    case "ping": {
      send({ type: "pong", at: message.at });
      const first = !clock.known;
      clock.hear(message.at, message.heard, heardAt);
      if (!first) return;
      break;
    }
    case "alive":
      return;
    case "clock":
      clock = new ServerClock();
      return;
    case "labels":
      state.labels = message.labels;
      document.documentElement.lang = message.language;
      break;
    case "show":
      state.latest = { ...state.latest, ...message.changed };
      state.shift = message.shift;
      state.connected = resumes = true;
      state.bye = null;
      retry = FIRST_RETRY;
      if (state.unheard && state.unheard.socket !== socket) {
        state.unheard = null;
        warn(label("tap_lost"));
      }
      break;
    case "heard": {
      const wasSlow = isSlowToHear();
      if (message.id === state.unheard?.id) state.unheard = null;
      if (!wasSlow) return;
      break;
    }
    case "answered": // The description that goes with it follows.
      state.answered = message;
      return;
    case "heirs":
      return noteHeirs(message);
    case "keep":
      keep({ name: message.name, code: message.code, settings: message.settings });
      break;
    case "bye":
      state.bye = message;
      state.unheard = null;
      resumes = false;
      return lose();
  }
  state.redraw();
}

function silent() {
  return Boolean(socket) && now() - heardAt > SILENCE;
}

function lose() {
  drop();
  if (!state.bye || state.bye.again) {
    retryTimer = setTimeout(reconnect, retry * 1000);
    retry = Math.min(LAST_RETRY, retry * 2);
  }
  state.redraw();
}

/**
 * Opens a socket only once the gateway has answered a request. A request can be given up safely,
 * and shows whether it is the host that is gone or only the socket that fails.
 */
async function reconnect() {
  drop();
  const request = asking = new AbortController();
  setTimeout(() => request.abort(), ASK_FOR * 1000);
  state.redraw();
  const answer = await fetch("icon.svg", { signal: request.signal, cache: "no-store" })
    .catch(() => null);
  if (asking !== request) return;
  if (answer) return connect();
  state.failedSockets = 0;
  lose();
}

function drop() {
  clearTimeout(retryTimer);
  if (socket) {
    const old = socket;
    old.onopen = old.onmessage = old.onclose = null;
    // Closing a socket that is still connecting has broken all the sockets of some Safaris.
    if (old.readyState === WebSocket.CONNECTING) old.onopen = () => old.close();
    else old.close();
  }
  socket = asking = null;
  state.connected = false;
}
