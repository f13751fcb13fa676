// What is heard or felt: sounds, vibration, the television's voice and the screen reader's lines.

/** @import {GamePage} from "./types.js" */
import { byId } from "./dom.js";
import { buzz, play, say } from "./sound.js";
import { shownGame, state } from "./state.js";
import { kept, television } from "./storage.js";

/** @type {Record<string, string>} */
const MOMENT_SOUNDS = {
  hands: "hands",
  liar: "liar",
  foxes: "bad",
  transfer: "card",
  suspense: "beat",
  flip: "flip",
  turn_over: "flip",
  lay: "lay",
  crown: "crown",
  win: "win",
};
const SPOKEN_LINES = 12;
/** @type {Map<string, unknown>} */
const last = new Map();
/** @type {Set<number> | null} */
let toldSerials = null;

/** @param {string} name */
export function cue(name, felt = true) {
  if (kept.settings.sound ?? true) play(name);
  if (felt && !television && (kept.settings.vibration ?? true)) buzz(name);
}

/** Tells of what is new since the last call. @param {number | null} beat of an open count */
export function announce(beat) {
  const game = shownGame(), { call, title } = state.shown;
  document.title = [call, "Kinapa", title].filter(Boolean).join(" · ");
  announceMessages();
  if (game) announceGame(game, beat);
  const page = state.shown.page;
  if (isNew("scores", page?.kind === "scores" && page.podium?.length) && page?.kind === "scores") {
    cue("win");
    speak(page.headline);
    aloud(page.headline);
  }
}

function announceMessages() {
  const { log = [], chat = [], notice, page } = state.shown;
  if (!page) return;
  const messages = [...log, ...chat, ...(notice ? [notice] : [])];
  const told = toldSerials;
  toldSerials = new Set(messages.map((message) => message.serial));
  const fresh = told ? messages.filter((message) => !told.has(message.serial)) : [];
  for (const message of fresh.sort((a, b) => a.serial - b.serial).slice(-SPOKEN_LINES)) {
    speak(message.spoken || message.text);
  }
  if (fresh.some((message) => message.author)) cue("chat", false);
}

/** @param {GamePage} game @param {number | null} beat */
function announceGame(game, beat) {
  const { count, moment, turn } = game;
  if (isNew("beat", count && beat !== null && `${count.id}/${beat}`)) cue(beat ? "beat" : "go");
  if (isNew("count", beat !== null && count?.id) && count) {
    const question = `${count.question} ${count.number}`;
    byId("urgent").textContent = `${question} ${count.holding ?? ""}`;
    aloud(question);
  }
  if (isNew("moment", moment && `${moment.kind}/${moment.start}`) && moment) {
    const mood = moment.mood === "good" || moment.mood === "bad" ? moment.mood : "";
    const sound = MOMENT_SOUNDS[moment.kind] ?? mood;
    if (sound) cue(sound, moment.kind === "liar" || moment.kind === "win");
    if (moment.kind === "liar" || moment.kind === "win") aloud(moment.headline ?? "");
  }
  if (isNew("hand", game.hand_spoken.join(" "))) speak(game.hand_spoken.join(" "));
  if (isNew("lesson", game.lesson && `${game.lesson_serial}`)) speak(game.lesson ?? "");
  if (isNew("turn", turn?.id)) {
    cue("turn");
    speak(game.prompt.text ?? "");
  }
}

/** @param {string} subject @param {unknown} value */
function isNew(subject, value) {
  const changed = last.get(subject) !== value;
  last.set(subject, value);
  return changed && Boolean(value);
}

/** For a screen reader. @param {string} text */
function speak(text) {
  if (!text) return;
  const region = byId("spoken");
  region.appendChild(document.createElement("p")).textContent = text;
  if (region.children.length > SPOKEN_LINES) region.firstChild?.remove();
}

/** @param {string} text */
function aloud(text) {
  if (television && (kept.settings.sound ?? true)) say(text, document.documentElement.lang);
}
