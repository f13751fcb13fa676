// What is heard or felt: sounds, vibration, the television's voice and the screen reader's lines.

/** @import {HandAnswer, GamePage} from "./types.js" */
import { slowHand } from "./answers.js";
import { byId } from "./dom.js";
import { isSlowToHear } from "./link.js";
import { buzz, play, say } from "./sound.js";
import { label, shownGame, state } from "./state.js";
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
const URGENT_SECONDS = 30; // An urgent line then goes, so that nobody comes upon it later.
/** @type {Map<string, unknown>} */
const last = new Map();
/** @type {Set<number> | null} */
let toldSerials = null;
/** @type {HandAnswer | null} */
let toldAnswer = null;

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
  if (isNew("warning", state.warning)) interrupt(state.warning);
  if (isNew("slow", isSlowToHear())) interrupt(label("slow"));
  if (isNew("call", call)) flash();
  if (game) announceGame(game, beat);
  const page = state.shown.page;
  if (isNew("scores", page?.kind === "scores" && page.podium?.length) && page?.kind === "scores") {
    cue("win");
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
    speak(message.brief ?? (message.spoken || message.text));
  }
  if (fresh.some((message) => message.author)) cue("chat", false);
}

/** @param {GamePage} game @param {number | null} beat */
function announceGame(game, beat) {
  const { count, moment, turn } = game;
  if (isNew("beat", count && beat !== null && `${count.id}/${beat}`)) cue(beat ? "beat" : "go");
  if (isNew("count", beat !== null && count?.id) && count) {
    interrupt(count.brief ?? "");
    aloud(`${count.question} ${count.number}`);
  }
  announceAnswer();
  const slow = slowHand(), { reserve } = game;
  if (isNew("slow hand", slow)) interrupt(label(slow));
  if (isNew("reserve", reserve?.word) && reserve) speak(`${reserve.label} ${reserve.word}`);
  if (isNew("moment", moment && `${moment.kind}/${moment.start}`) && moment) {
    const mood = moment.mood === "good" || moment.mood === "bad" ? moment.mood : "";
    const sound = MOMENT_SOUNDS[moment.kind] ?? mood;
    if (sound) cue(sound, moment.kind === "liar" || moment.kind === "win");
    if (moment.kind === "liar" || moment.kind === "win") aloud(moment.headline ?? "");
  }
  announceHand(game);
  if (isNew("lesson", game.lesson && `${game.lesson_serial}`)) speak(game.lesson ?? "");
  if (isNew("turn", turn?.id)) cue("turn");
  // It is said again as a dialog closes, since the dialog had the reader's attention.
  const prompt = turn && `${turn.id}/${Boolean(state.shown.dialog)}`;
  if (isNew("prompt", prompt)) interrupt(game.prompt.text ?? "");
}

/**
 * The short lines name each card that comes or goes, so the whole hand is said only as a game
 * begins and on the reader's own turn. What a count has no room for is said once, before the first.
 * @param {GamePage} game
 */
function announceHand(game) {
  const hand = game.hand_spoken.join(" ");
  const begins = isNew("game", hand && game.id);
  if ((begins || game.turn) && isNew("hand", `${game.id}/${hand}`)) speak(hand);
  if (hand && isNew("stakes", true)) speak(label("stakes"));
}

/** A hand is down as a count opens, so only a change that the gateway confirms is said. */
function announceAnswer() {
  const before = toldAnswer, answer = toldAnswer = state.answered;
  if (answer && before?.count === answer.count && before.raised !== answer.raised) {
    interrupt(label(answer.raised ? "raised" : "lowered"));
  }
}

/** A call is also seen, since an iPhone cannot vibrate and may be set to silent. */
function flash() {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches || !shownGame()?.turn) return;
  const glow = [{ boxShadow: "inset 0 0 0 0.6rem #4fdbe6" }, { boxShadow: "inset 0 0 #4fdbe6" }];
  byId("flying").animate(glow, { duration: 500, iterations: 2 });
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
  const region = liveRegion("spoken");
  region.appendChild(document.createElement("p")).textContent = text;
  if (region.children.length > SPOKEN_LINES) region.firstChild?.remove();
}

/** Has a screen reader drop what it is saying. A new node is read even if its text is the same. */
function interrupt(/** @type {string} */ text) {
  const line = document.createElement("p");
  line.textContent = text;
  liveRegion("urgent").replaceChildren(line);
  setTimeout(() => line.remove(), URGENT_SECONDS * 1000);
}

/** @param {"spoken" | "urgent"} kind */
function liveRegion(kind) {
  const inDialog = document.querySelector(`dialog[open] > .${kind}`);
  return /** @type {Element} */ (inDialog ?? document.querySelector(`body > .${kind}`));
}

/** @param {string} text */
function aloud(text) {
  if (television && (kept.settings.sound ?? true)) say(text, document.documentElement.lang);
}
