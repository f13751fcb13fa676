// The chat's field. A line that the table does not show in time is given back.

/** @import {Field, LogLine} from "./types.js" */
import { now } from "./clock.js";
import { h } from "./dom.js";
import { act } from "./link.js";
import { submitting } from "./pages.js";
import { art } from "./parts.js";
import { label, shownGame, state, warn } from "./state.js";
import { kept } from "./storage.js";

const ECHO = 3; // The table has shown a line by then, unless it was lost or refused.

/** @typedef {{text: string, at: number, broken: boolean, givenBack: boolean}} Sent */
/** @type {Sent[]} */
let unechoed = [];
/** The serials of the lines that have been looked at. @type {Set<number> | null} */
let seen = null;
/** @type {HTMLInputElement | null} */
let field = null;

/** @param {boolean} open */
export function showChat(open) {
  state.chatOpen = open;
  state.redraw();
}

/** The game needs the screen. What was being typed stays in the field. */
export function putChatAside() {
  state.chatOpen = false;
  // On a touch screen a focused field keeps the keyboard up, over the cards and the button.
  if (matchMedia("(hover: none)").matches) field?.blur();
}

/** @param {Field} say */
export function sayView(say) {
  const onsubmit = submitting((typed, form) => {
    const text = typed("say").trim();
    form.reset();
    unechoed = unechoed.filter((sent) => !sent.givenBack);
    if (text) {
      act(say.submit.id, text);
      unechoed.push({ text, at: now(), broken: false, givenBack: false });
      setTimeout(state.redraw, ECHO * 1000 + 10);
    }
    if (shownGame()) field?.blur(); // The game then has the keys again.
  });
  const input = h("input", {
    name: "say",
    maxlength: say.most,
    autocomplete: "off",
    enterkeyhint: "send",
    placeholder: say.submit.label,
    "aria-label": say.submit.label,
  });
  const send = h("button.icon", { "aria-label": label("send") }, art("icon-send"));
  return h("form.say", { onsubmit }, input, send);
}

export function reviewChat() {
  const lines = state.latest.chat;
  if (state.connected && lines) {
    // What was said before the page was loaded is not marked as unread.
    if (!seen) state.chatRead = lines.at(-1)?.serial ?? 0;
    const fresh = lines.filter((line) => !seen?.has(line.serial));
    fresh.filter((line) => line.author === kept.name && line.text).forEach(noteEcho);
    seen = new Set(lines.map((line) => line.serial));
  }
  for (const sent of unechoed) {
    sent.broken ||= !state.connected;
    if (!sent.givenBack && now() - sent.at > ECHO) giveBack(sent);
  }
}

/** @param {LogLine} line */
function noteEcho(line) {
  // The server may tidy a line. After a break it may also repeat old ones, so only the text tells.
  const sent = unechoed.find((it) => it.text === line.text) ??
    unechoed.find((it) => !it.broken && !it.givenBack);
  unechoed = unechoed.filter((it) => it !== sent);
  if (!sent?.givenBack || field?.value !== sent.text) return;
  field.value = "";
  if (state.warning === label("not_sent")) state.warning = "";
}

/** @param {Sent} sent */
function giveBack(sent) {
  sent.givenBack = true;
  state.unheard = null;
  if (field) field.value = [field.value, sent.text].filter(Boolean).join(" ");
  if (!state.shown.notice) warn(label("not_sent")); // A refusal gives its own reason.
}

/** A page with no chat may come between two that have one, and must not lose what was typed. */
export function keepTyping() {
  const input = /** @type {HTMLInputElement | null} */ (document.querySelector(".say input"));
  if (input && field && input !== field) input.value = field.value;
  field = input ?? field;
}
