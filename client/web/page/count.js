// The count is opened and closed by this device's clock, so that all screens show it together
// however slow their links, and a hand turns without waiting for the gateway.

/** @import {AnswerInfo, CountInfo} from "./types.js" */
import { forgetSettledHand, isRaised, noteHand, noteReserve } from "./answers.js";
import { putChatAside } from "./chat.js";
import { cue } from "./cues.js";
import { act, actQuietly, clockKnown, send, until } from "./link.js";
import { shownGame, state } from "./state.js";

const AHEAD = 0.25; // it is drawn this early, unseen, so that a slow phone shows it on time
const SPIN = 0.008; // timers fire late, so the last of the wait is spent in a loop
const AFTER_PAINT = 0.03; // A slow phone is still drawing the frame for so long.
const LONGEST_PAINT = 0.15;
const LATE_TAP = 0.7; // the button stays this long after the end, to take a late tap

export const counting = {
  /** @type {CountInfo | null} */
  open: null,
  /** None until its instant. @type {number | null} */
  beat: null,
  /** The closed count's answer, while its button stays. @type {AnswerInfo | null} */
  lingering: null,
};
let closedId = "", timer = 0, revealing = 0;

/** Brings `state.shown` and `counting` up to this instant. */
export function advance() {
  clearTimeout(timer);
  const page = state.latest.page;
  const count = state.connected && page?.kind === "game" ? page.count : undefined;
  const due = count?.state === "open" && count.id !== closedId ? count : undefined;
  if (counting.open && (counting.open.id !== due?.id || until(due.end) <= 0)) close(counting.open);
  if (due && due.id !== closedId) {
    if (!clockKnown()) return;
    const wait = counting.open ? 0 : until(due.start);
    if (wait > AHEAD) return wake(wait - AHEAD);
    if (until(due.end) > 0) run(due);
    else close(due);
  }
  if (page) state.shown = state.latest;
}

/** @param {AnswerInfo} answer for the hand or the reserve */
export function turn(answer, raised = !isRaised(answer)) {
  const isReserve = answer.seat === shownGame()?.reserve?.seat;
  if (!isReserve && (counting.beat === null || !counting.open || until(counting.open.end) <= 0)) {
    return;
  }
  const offer = raised ? answer.up : answer.down;
  (isReserve ? act : actQuietly)(offer.id);
  if (offer.closed) return;
  if (isReserve) noteReserve(answer, raised);
  else if (counting.open) noteHand(counting.open, answer, raised);
  // On a slow phone, the button's colour must not wait for the rest of the page or for the sound.
  const button = document.querySelector(`[data-raise="${answer.seat}"]`);
  button?.setAttribute("aria-pressed", String(raised));
  redrawAfterPaint(() => cue("tap"));
}

/** Holds every redraw back until the browser has painted what has just been changed. */
function redrawAfterPaint(then = () => {}) {
  state.painting = true;
  const goOn = () => {
    if (!state.painting) return;
    state.painting = false;
    state.redraw();
    then();
  };
  requestAnimationFrame(() => setTimeout(goOn, AFTER_PAINT * 1000));
  setTimeout(goOn, LONGEST_PAINT * 1000); // A hidden tab is never painted.
}

/** @param {CountInfo} count */
function run(count) {
  if (!counting.open) {
    document.body.dataset.early = "";
    revealing = setTimeout(() => reveal(count), Math.max(0, 1000 * (until(count.start) - SPIN)));
    if (count.answer) putChatAside();
    forgetSettledHand();
  }
  const each = (count.end - count.start) / count.beats;
  counting.open = count;
  const beat = Math.max(0, Math.min(count.beats - 1, Math.floor(-until(count.start) / each)));
  if (counting.beat !== null) counting.beat = beat;
  wake(until(count.start + each * (beat + 1)));
}

/** @param {CountInfo} count */
function reveal(count) {
  const wait = until(count.start);
  if (wait > 2 * SPIN) { // the clock has been corrected
    revealing = setTimeout(() => reveal(count), 1000 * (wait - SPIN));
    return;
  }
  while (until(count.start) > 0);
  document.body.dataset.count = String(count.number);
  delete document.body.dataset.early;
  counting.beat = 0;
  redrawAfterPaint();
}

/** @param {CountInfo} count */
function close(count) {
  delete document.body.dataset.count;
  delete document.body.dataset.early;
  clearTimeout(revealing);
  counting.open = counting.beat = null;
  if (state.connected) { // or else the count may still be open when the link is back
    closedId = count.id;
    send({ type: "final", count: count.id });
  }
  if (!count.answer) return;
  counting.lingering = { ...count.answer, raised: isRaised(count.answer) };
  setTimeout(() => {
    counting.lingering = null;
    forgetSettledHand();
    state.redraw();
  }, LATE_TAP * 1000);
}

/** @param {number} seconds */
function wake(seconds) {
  timer = setTimeout(state.redraw, Math.ceil(seconds * 1000));
}
