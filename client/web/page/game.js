// A game's page: the table, what is being said, the reader's hand and their buttons.

/** @import {AnswerInfo, GamePage, LaidPair, Offer, Result, SeatInfo} from "./types.js" */
import { isConfirmed, isRaised } from "./answers.js";
import { counting, turn } from "./count.js";
import { classes, h } from "./dom.js";
import { gridView } from "./grid.js";
import { act } from "./link.js";
import { art, button, confetti, keyHint, toned, words } from "./parts.js";
import { cardView, handCard, seatView, tileView } from "./pieces.js";
import { coveringMoment, shownCount, stageView } from "./stage.js";
import { label, state } from "./state.js";
import { television } from "./storage.js";

let pressed = false; // a finger has turned the hand already, so its click must not

/** @param {GamePage} page */
export function gameView(page) {
  const count = shownCount(page), { result, seats } = page;
  const allShown = page.objects.every((thing) => thing.face_up);
  const answer = counting.open?.answer ?? counting.lingering ?? count?.answer;
  return h(
    "main.game",
    { class: classes({ answering: answer, ended: result, "all-shown": allShown }) },
    h(
      "div.table",
      { "--across": seats.length > 4 ? Math.ceil(seats.length / 2) : seats.length },
      h(
        "div.seats",
        { role: "group", "aria-label": label("seats") },
        seats.map((seat, index) => seatView(page, seat, index)),
      ),
      result ? resultView(result) : stageView(page),
    ),
    page.lesson && lessonView(page),
    captionView(page),
    !result && toolsView(page),
    !result && !page.watching && words("p.remembered", page.hand_spoken.slice(1).join(" ")),
    !result && handView(page),
    answer && raiseButton(answer),
  );
}

/** @param {GamePage} page */
function lessonView({ lesson, lesson_serial: key }) {
  return h("div.lesson", { key, "data-fit": true }, words("p", lesson));
}

/** @param {GamePage} page */
function captionView(page) {
  const moment = coveringMoment(page) ? undefined : page.moment, count = shownCount(page);
  const told = moment ? { text: moment.headline, tone: moment.mood ?? "strong" } : page.happened;
  const hint = page.hint.text || [moment?.detail, moment?.aside].filter(Boolean).join(" ");
  // The hand's button covers the footer, whose own button shows hidden cards.
  const peek = count?.answer && page.hand.some((card) => !card.card) &&
    state.shown.commands?.find((offer) => offer.name === "hide");
  return h(
    "div.caption",
    { class: classes({ wanted: page.turn, telling: moment && !page.turn }) },
    h(
      "div.lines",
      { "data-fit": true },
      !count && toned("p.happened", told),
      toned("p.prompt", page.prompt),
      words("p.hint", hint),
    ),
    page.timer && h("span.timer", {
      role: "timer",
      class: `tone-${page.timer.tone}`,
      "aria-label": page.timer_spoken,
    }, page.timer.text),
    page.moment?.skip && button(page.moment.skip),
    peek && button(peek),
  );
}

/** @param {GamePage} page */
function handView(page) {
  if (page.watching) return h("p.watching", {}, page.watching);
  const props = {
    role: "group",
    "aria-label": label("hand"),
    "--cards": Math.max(4, page.hand.length),
  };
  return h("div.hand", props, page.hand.map(handCard));
}

/** @param {GamePage} page */
function toolsView({ reserve, turn, seats }) {
  const dummy = seats.find((seat) => seat.badge === undefined);
  const tools = [
    reserve ? reserveButton(reserve) : turn?.signal && dummy && signalButton(turn.signal, dummy),
    turn?.back && button(turn.back),
  ];
  return tools.some(Boolean) && h("div.tools", {}, tools);
}

/** Sets how the dummy will answer the reader's ask. @param {Offer} signal @param {SeatInfo} dummy */
function signalButton(signal, dummy) {
  const raised = signal.name === "signal_down";
  return h(
    "button.button.signal",
    {
      "data-offer": signal.name,
      "aria-pressed": String(raised),
      onclick: () => act(signal.id),
    },
    art(raised ? "hand-up" : "hand-down"),
    h("span", {}, h("b", {}, dummy.name), ` · ${signal.label}`),
    keyHint(signal.key),
  );
}

/** @param {AnswerInfo} reserve */
function reserveButton(reserve) {
  const raised = isRaised(reserve);
  return h(
    "button.button.reserve",
    {
      class: classes({ unconfirmed: !isConfirmed(reserve) }),
      "data-raise": reserve.seat,
      "aria-pressed": String(raised),
      onclick: () => turn(reserve),
    },
    art(raised ? "hand-up" : "hand-down"),
    h("span", {}, `${reserve.label} `, h("b", {}, reserve.word), ` ${reserve.note ?? ""}`),
    keyHint(reserve.up.key),
  );
}

/** It answers as the finger lands, since a count is short. @param {AnswerInfo} answer */
function raiseButton(answer) {
  const open = Boolean(counting.open), raised = isRaised(answer);
  const confirmed = isConfirmed(answer);
  const text = confirmed ? (raised ? "raised" : "raise") : raised ? "raising" : "lowering";
  const note = raised ? answer.note || label("lower") : counting.open?.holding;
  if (!open) pressed = false;
  return h(
    "button.raise",
    {
      class: classes({ unconfirmed: !confirmed }),
      "data-raise": open && answer.seat,
      "aria-pressed": String(raised),
      "aria-disabled": !open && "true",
      onpointerdown: () => {
        pressed = true;
        turn(answer);
      },
      onpointercancel: () => pressed = false,
      onclick: () => {
        if (!pressed) turn(answer);
        pressed = false;
      },
    },
    art(raised ? "hand-up" : "hand-down"),
    h(
      "span",
      {},
      h("b", {}, label(text)),
      open && note && h("small", {}, raised ? note : `${counting.open?.number} · ${note}`),
    ),
  );
}

/** @param {LaidPair[]} pairs */
function pairsView(pairs) {
  return pairs.map(({ cards, object }) =>
    h("div", {}, cards.map(cardView), h("span.object.up", {}, tileView(object)))
  );
}

/** @param {Result} result */
function resultView(result) {
  return h(
    "section.result",
    { tabindex: 0, "data-fit": television },
    result.mood === "good" && confetti(),
    h("h2", {}, Boolean(result.why) && art("trophy"), result.headline),
    result.pairs &&
      h("div.why", { role: "img", "aria-label": result.why }, pairsView(result.pairs)),
    gridView(result.grid),
    h(
      "div.story",
      {},
      result.bluff_cards && h("div.cards", {}, result.bluff_cards.map(cardView)),
      words("p", result.best_bluff),
      result.lines.map((line) => toned("p", line)),
    ),
  );
}
