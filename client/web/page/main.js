// Starts the page, and draws it whenever anything changes.

/** @import {Page} from "./types.js" */
import { alertView } from "./alerts.js";
import { reviewHand } from "./answers.js";
import { keepAwake } from "./awake.js";
import { catchBack, listenToBack } from "./back.js";
import { keepTyping, reviewChat } from "./chat.js";
import { advance, counting } from "./count.js";
import { announce } from "./cues.js";
import { drawDialog } from "./dialog.js";
import { byId, patch } from "./dom.js";
import { fitAll } from "./fit.js";
import { keepLooking } from "./following.js";
import { frameView } from "./frame.js";
import { focusForm, focusHand, focusTurn, listenToKeys, makeWayForTurn } from "./keys.js";
import { stayConnected } from "./link.js";
import { restoreScroll } from "./list.js";
import { loadArt } from "./parts.js";
import { drawQrCodes } from "./qr.js";
import { soundIsLocked, unlock } from "./sound.js";
import { state } from "./state.js";
import { kept, television } from "./storage.js";
import { guardTaps } from "./taps.js";
import { drawTransfers } from "./transfers.js";

const root = document.documentElement;
const prefersLight = matchMedia("(prefers-color-scheme: light)");
let awake = false;

function redraw() {
  if (state.painting) return;
  reviewHand();
  reviewChat();
  advance();
  makeWayForTurn();
  const { shown } = state, { page } = shown;
  applySettings();
  byId("app").toggleAttribute("inert", !state.connected);
  if (page) {
    document.body.dataset.screen = screenOf(page);
    byId("app").classList.toggle("with-standings", Boolean(shown.standings));
    byId("app").classList.toggle("party", page.kind === "game" && Boolean(page.scores));
    patch(byId("app"), frameView(shown, page));
  }
  restoreScroll(page);
  keepTyping();
  patch(byId("alerts"), alertView());
  drawDialog();
  drawQrCodes();
  fitAll();
  drawTransfers();
  catchBack();
  focusForm();
  focusTurn();
  focusHand();
  announce(counting.beat);
}

/** @param {Page} page */
function screenOf(page) {
  if (page.kind === "game") return page.result ? "over" : "game";
  if (page.kind === "scores") return "over";
  return ["home", "lobby", "list"].includes(page.kind) ? page.kind : "join";
}

function applySettings() {
  const theme = kept.settings.theme || (prefersLight.matches && !television ? "light" : "dark");
  if (root.dataset.theme !== theme) root.dataset.theme = theme;
  if (awake !== Boolean(kept.settings.awake)) keepAwake(awake = !awake);
}

/** Browsers allow sound and video only from a tap or a key. */
function allowMedia() {
  const wasLocked = soundIsLocked();
  unlock(kept.settings.sound ?? true);
  if (awake) keepAwake(true);
  if (wasLocked && television) redraw();
}

function start() {
  root.classList.toggle("television", television);
  state.redraw = redraw;
  addEventListener("resize", fitAll);
  prefersLight.addEventListener("change", redraw);
  // iOS sends no click for a tap on plain content.
  for (const kind of ["click", "touchend", "keydown"]) addEventListener(kind, allowMedia);
  loadArt();
  guardTaps();
  listenToKeys();
  listenToBack();
  keepLooking();
  stayConnected();
}

if (!root.hasAttribute("data-too-old")) start();
