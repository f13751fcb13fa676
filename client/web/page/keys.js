// The terminal's keys, for a browser with a keyboard.

/** @import {Offer} from "./types.js" */
import { putChatAside, showChat } from "./chat.js";
import { counting, turn } from "./count.js";
import { shownDialog } from "./dialog.js";
import { all } from "./dom.js";
import { act } from "./link.js";
import { pick } from "./pieces.js";
import { shownGame, state } from "./state.js";

/** @type {Record<string, number>} */
const STEPS = { left: -1, up: -1, right: 1, down: 1 };
let keyboardInUse = false, focusedTurn = "", focusedCount = "";
/** @type {HTMLElement | undefined} */
let focusedField;

export function listenToKeys() {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (!state.connected || !event.key) return;
    keyboardInUse = true;
    comeBack();
    const key = event.key.replace("Arrow", "").toLowerCase();
    if ((event.repeat && !(key in STEPS) && key !== "tab" && !typing()) || press(key)) {
      event.preventDefault();
    }
  });
  addEventListener("pointerdown", () => keyboardInUse = false);
  addEventListener("pointerup", comeBack); // iOS sends no click for a tap on plain content.
  // Otherwise Enter would press again whatever the mouse last pressed.
  addEventListener("click", (event) => {
    if (event.detail && document.activeElement instanceof HTMLButtonElement) {
      if (!shownDialog()) document.activeElement.blur();
    }
  });
}

/** The focus goes to the hand's button for a count, where a screen reader can press it at once. */
export function focusHand() {
  const id = counting.beat !== null && counting.open?.answer ? counting.open.id : "";
  if (id && id !== focusedCount && !typing()) all(".raise")[0]?.focus({ preventScroll: true });
  focusedCount = id;
}

/** A browser heeds `autofocus` only once for a page, and the form may come later or again. */
export function focusForm() {
  const field = all(".join input")[0];
  if (field && field !== focusedField && state.connected && !shownDialog()) field.focus();
  focusedField = field;
}

/** The chat steps aside as a turn begins. */
export function makeWayForTurn() {
  const id = shownGame()?.turn?.id;
  if (id && id !== focusedTurn) putChatAside();
}

/** At the start of a turn, the focus goes to where the pointer is. */
export function focusTurn() {
  const id = shownGame()?.turn?.id ?? "";
  if (id && id !== focusedTurn && keyboardInUse && !typing() && !shownDialog()) {
    all("[data-pick=pointed]")[0]?.focus();
  }
  focusedTurn = id;
}

/** Any key or tap tells the table that an idle player is back. */
function comeBack() {
  const offer = state.shown.commands?.find((it) => it.name === "come_back");
  if (offer) act(offer.id);
}

/** @param {string} key @returns {boolean} whether it was used */
function press(key) {
  const focus = document.activeElement, dialog = shownDialog(), game = shownGame();
  const answer = counting.open?.answer;
  if (answer && (key === "up" || key === "down" || (key === " " && !typing()))) {
    turn(answer, key === " " ? undefined : key === "up");
    return true;
  }
  if (counting.lingering && [" ", "up", "down"].includes(key) && !typing()) return true;
  if (key === "escape" && dialog) return use(key, [dialog.cancel]);
  if (key === "escape" && (typing() || state.chatOpen)) {
    if (focus instanceof HTMLElement) focus.blur();
    showChat(false);
    return true;
  }
  if ((key === "up" || key === "down") && !dialog && all(".members").length) {
    return moveFocus(all(".members button, .join input"), STEPS[key]);
  }
  if (typing() || (key === "enter" && focus?.matches("button:not([tabindex='-1'])"))) return false;
  if (dialog) return use(key, dialog.items ?? []) || moveInMenu(key, "dialog");
  if (key === "/" && state.shown.say) {
    showChat(true);
    all(".say input")[0]?.focus();
    return true;
  }
  const { page, commands = [], reactions = [] } = state.shown;
  if (game && pressInGame(key)) return true;
  if (page?.kind === "list" && (key === "up" || key === "down")) {
    return moveFocus(all("[data-row]"), STEPS[key]);
  }
  const row = all("[data-row]").find((it) => it === focus) ?? all("[data-row]")[0];
  const inRow = all("[data-key]").find((it) => row?.contains(it) && it.dataset.key === key);
  const target = key === "enter" ? row : inRow;
  if (target) {
    target.click();
    return true;
  }
  if (page?.kind === "home") {
    const offers = [...page.tables, page.not_listed, ...page.items];
    const suggested = offers.find((offer) => offer.id === page.suggested);
    return use(key, [...offers, suggested && { ...suggested, key: "enter" }]) ||
      moveInMenu(key, "main");
  }
  if (page?.kind !== "lobby") return use(key, [...commands, ...reactions]);
  if (key === "enter" && page.items.length) return use(key, [{ ...page.items[0], key }]);
  const offers = [...page.items, ...page.more_options ?? [], ...commands, ...reactions];
  return use(key, offers) || moveInMenu(key, "main");
}

/** @param {string} key */
function pressInGame(key) {
  const game = shownGame();
  if (!game) return false;
  if (game.reserve && key === game.reserve.up.key) {
    turn(game.reserve);
    return true;
  }
  const guesses = counting.open ? game.seats.map((seat) => seat.guess) : [];
  if (use(key, [game.turn?.signal, game.turn?.back, ...guesses])) return true;
  const choices = [...game.hand, ...game.seats, ...game.objects].flatMap((it) => it.choice ?? []);
  const chosen = choices.find((it) => key === "enter" ? it.pointed : it.offer.key === key);
  if (chosen) pick(chosen);
  if (chosen || use(key, [game.moment?.skip])) return true;
  const open = all("[data-pick=open], [data-pick=pointed]");
  return key in STEPS && moveFocus(open, STEPS[key], all("[data-pick=pointed]")[0]);
}

/** Up and down go from item to item; left and right step a setting. */
function moveInMenu(/** @type {string} */ key, /** @type {string} */ within) {
  if (key === "up" || key === "down") {
    return moveFocus(all(`${within} .menu button:last-child`), STEPS[key]);
  }
  const steps = document.activeElement?.closest(".steps")?.querySelectorAll("button");
  if (!steps || !(key in STEPS)) return false;
  steps[key === "left" ? 0 : 1].click();
  return true;
}

/** @param {HTMLElement[]} elements @param {number} step @param {HTMLElement} [otherwise] */
function moveFocus(elements, step, otherwise) {
  const from = elements.find((element) => element === document.activeElement) ?? otherwise;
  const index = from ? elements.indexOf(from) + step : Math.min(0, step);
  elements.at(index % elements.length)?.focus();
  return elements.length > 0;
}

/** @param {string} key @param {(Offer | undefined)[]} offers */
function use(key, offers) {
  const offer = offers.find((it) => it?.key === key);
  if (offer) act(offer.id);
  return Boolean(offer);
}

function typing() {
  return document.activeElement instanceof HTMLInputElement;
}
