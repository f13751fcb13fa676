// The socket to the gateway, which comes back by itself when it is lost.

/** @import {GatewayMessage, PageMessage} from "./types.js" */
import { now, ServerClock } from "./clock.js";
import { state } from "./state.js";
import { keep, kept, television } from "./storage.js";

const SILENCE = 3.5, FIRST_RETRY = 0.3, LAST_RETRY = 2;

/** @type {WebSocket | null} */
let socket = null;
let clock = new ServerClock();
let heardAt = 0, expectsPings = false, retry = FIRST_RETRY, retryTimer = 0;
/** Whether the page has been shown something and told no goodbye, which it may then have missed. */
let resumes = false;

/** @param {PageMessage} message */
export function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

/** @param {string} offer its id */
export function act(offer, text = "") {
  send({ type: "act", offer, text });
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
  socket.onopen = () =>
    send({ type: "hello", ...kept, language: navigator.language, watch: television, resumes });
  socket.onmessage = (event) => {
    heardAt = now();
    receive(JSON.parse(event.data));
  };
  socket.onclose = lose;
  state.redraw();
}

export function stayConnected() {
  const resume = () => {
    if (document.hidden || (state.bye && !state.bye.again)) return;
    if (!socket || silent()) connect();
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
      expectsPings = true;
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
      // Pings come only to those who are at the table.
      if (["join", "waiting"].includes(state.latest.page?.kind ?? "")) expectsPings = false;
      break;
    case "keep":
      keep({ name: message.name, code: message.code, settings: message.settings });
      break;
    case "bye":
      state.bye = message;
      resumes = false;
      return lose();
  }
  state.redraw();
}

function silent() {
  const awaited = expectsPings || socket?.readyState === WebSocket.CONNECTING;
  return awaited && now() - heardAt > SILENCE;
}

function lose() {
  drop();
  if (!state.bye || state.bye.again) {
    retryTimer = setTimeout(connect, retry * 1000);
    retry = Math.min(LAST_RETRY, retry * 2);
  }
  state.redraw();
}

function drop() {
  clearTimeout(retryTimer);
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = null;
  expectsPings = state.connected = false;
}
