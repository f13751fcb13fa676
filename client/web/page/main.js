// Starts the page, and draws it whenever anything changes.

/** @import {Page} from "./types.js" */
import { keepAwake } from "./awake.js";
import { advance, counting } from "./count.js";
import { announce } from "./cues.js";
import { drawDialog } from "./dialog.js";
import { byId, patch } from "./dom.js";
import { alertView, frameView } from "./frame.js";
import { focusTurn, listenToKeys } from "./keys.js";
import { stayConnected } from "./link.js";
import { loadArt } from "./parts.js";
import { unlock } from "./sound.js";
import { state } from "./state.js";
import { kept, television } from "./storage.js";
import { drawTransfers } from "./transfers.js";

const root = document.documentElement;
const prefersLight = matchMedia("(prefers-color-scheme: light)");
let awake = false;

function redraw() {
  advance();
  const { shown } = state, { page } = shown;
  applySettings();
  byId("app").inert = !state.connected;
  if (page) {
    document.body.dataset.screen = screenOf(page);
    patch(byId("app"), frameView(shown, page));
  }
  patch(byId("alerts"), alertView());
  drawDialog();
  drawTransfers();
  focusTurn();
  announce(counting.beat);
}

/** @param {Page} page */
function screenOf(page) {
  if (page.kind === "game") return page.result ? "over" : "game";
  if (page.kind === "scores") return "over";
  return page.kind === "lobby" || page.kind === "list" ? "lobby" : "join";
}

function applySettings() {
  const theme = kept.settings.theme || (prefersLight.matches ? "light" : "dark");
  if (root.dataset.theme !== theme) root.dataset.theme = theme;
  if (awake !== Boolean(kept.settings.awake)) keepAwake(awake = !awake);
}

/** Browsers allow sound and video only from a tap or a key. */
function allowMedia() {
  unlock();
  if (awake) keepAwake(true);
}

root.classList.toggle("television", television);
state.redraw = redraw;
prefersLight.addEventListener("change", redraw);
addEventListener("click", allowMedia);
addEventListener("keydown", allowMedia);
loadArt();
listenToKeys();
stayConnected();
