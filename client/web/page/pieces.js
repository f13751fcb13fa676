// Cards, objects and seats. A tap on the thing itself is the move.

/** @import {CardInfo, Choice, GamePage, ObjectInfo, SeatInfo} from "./types.js" */
/** @import {Child, Props} from "./dom.js" */
import { counting } from "./count.js";
import { cue } from "./cues.js";
import { classes, h } from "./dom.js";
import { nameView } from "./fit.js";
import { act, actQuietly } from "./link.js";
import { art, bubble, colour, emblem, keyHint, toned, words } from "./parts.js";
import { label } from "./state.js";

/** @param {CardInfo} card */
export function cardView(card) {
  if (!card.card) return h("span.card.back", {}, art("card-back"));
  return h(
    "span.card",
    { key: card.card, class: `${card.kind} ${classes({ lit: card.lit })}`, "data-card": card.card },
    h("b", {}, String(card.number)),
    art(card.kind ?? ""),
    toned("span.mark", card.mark),
  );
}

/** @param {CardInfo} card @param {number} index */
export function handCard(card, index) {
  const name = card.card ? `${card.word} ${card.number}` : label("face_down");
  const props = { key: card.card ?? index }, drawing = [cardView(card), key(card.choice)];
  return piece("button.held", card.choice, [name, card.mark?.text], props, drawing);
}

/** @param {ObjectInfo} thing @param {number} index */
export function objectView(thing, index) {
  const { face_up: up, flipping, pointed, pair } = thing;
  const props = {
    class: classes({ up, flipping, pointed, paired: pair, recalled: !up && thing.object }),
    "data-place": `objects-${index}`,
  };
  return piece("button.object", thing.choice, [thing.spoken], props, [tileView(thing)]);
}

/** @param {ObjectInfo} thing */
export function tileView({ object, picture = 0, pair, letter }) {
  return h(
    "span.tile",
    {},
    art(object ? `object-${picture}` : "object-back"),
    words("b", object?.replace("-", "·")),
    pair ? h("span.pair", {}, String(pair)) : h("span.letter", {}, letter),
  );
}

/** @param {GamePage} page @param {SeatInfo} seat @param {number} index */
export function seatView(page, seat, index) {
  const guess = counting.open && seat.guess ? { offer: seat.guess } : undefined;
  const { emperor, held: mine, pointed, guessed } = seat;
  const subject = page.moment?.seat === index;
  const flags = classes({ emperor, mine, pointed, guessed, subject, answered: seat.answer });
  const count = page.seats.length;
  const order = (index - Math.max(0, page.seats.findIndex((it) => it.held)) + count) % count;
  const [x, y] = roundTable(order / count);
  const slots = Array.from({ length: seat.pairs_to_win }, (_, slot) => seat.pairs?.[slot]);
  const wins = Array.from({ length: seat.badge === undefined ? 0 : page.wins_needed ?? 0 });
  const tally = wins.length > 0 && wins.length <= 5
    ? wins.map((_, win) => h("i", { class: classes({ won: win < (seat.wins ?? 0) }) }))
    : seat.wins
    ? [art("trophy"), String(seat.wins)]
    : [];
  const won = seat.wins && `${label("wins")}: ${seat.wins}`;
  const tag = seat.tag?.text ?? "";
  const spoken = [
    seat.spoken,
    !seat.reserve && !seat.spoken.includes(`${tag}, `) && tag,
    won,
    seat.answer,
  ];
  const props = {
    class: `${colour(seat.badge)} ${flags}`,
    "data-place": `seats-${index}`,
    "--x": x,
    "--y": y,
  };
  return piece("button.seat", seat.choice ?? guess, spoken, props, [
    h("span.name", {}, emblem(seat.badge), nameView(seat.name)),
    h("span.cards", {}, seat.cards.map(cardView)),
    h(
      "span.progress",
      {},
      slots.map((pair) => h("span.slot", { class: pair && "laid" }, pair ? String(pair) : "")),
      h("span.wins", {}, tally),
    ),
    toned("span.tag", seat.tag),
    h(
      "span.tokens",
      {},
      emperor && art("crown", "crown"),
      seat.sheep && art("sheep"),
      Array.from({ length: seat.foxes ?? 0 }, () => art("fox")),
    ),
    seat.answer && h(
      "span.answer",
      { key: seat.answer, class: seat.raised ? "up" : "down" },
      art(seat.raised ? "hand-up" : "hand-down"),
      h("span", {}, seat.answer),
    ),
    key(seat.choice ?? guess),
    bubble(seat.bubble),
  ]);
}

/** @param {Choice} choice */
export function pick(choice) {
  act(choice.offer.id);
  if (!choice.offer.closed) cue("tap");
}

/**
 * A piece is a button even while it cannot be picked, so that it keeps the focus. A screen reader
 * is given what is `spoken`, in place of the letters and figures that are drawn.
 * @param {string} selector
 * @param {Choice | undefined} choice
 * @param {unknown[]} spoken
 * @param {Props} props
 * @param {Child[]} drawing
 */
function piece(selector, choice, spoken, props, drawing) {
  const sentences = [choice?.offer.label, ...spoken, choice?.offer.closed].filter(Boolean);
  const text = sentences.map((it) => String(it).replace(/\.?$/, ".")).join(" ");
  const drawn = h("span.drawing", { "aria-hidden": "true" }, drawing);
  return h(selector, { ...props, ...pickProps(choice) }, h("span.unseen", {}, text), drawn);
}

/** @param {Choice | undefined} choice */
function pickProps(choice) {
  if (!choice) return { "aria-disabled": "true", tabindex: -1 };
  const { offer, point, pointed, move } = choice;
  const showPointer = point && !pointed && (() => actQuietly(point));
  return {
    "data-pick": offer.closed ? "closed" : pointed ? "pointed" : "open",
    "data-move": move && !offer.closed && JSON.stringify(move),
    onclick: () => pick(choice),
    onfocus: showPointer,
    onmouseenter: matchMedia("(hover: hover)").matches && showPointer,
  };
}

/** @param {Choice | undefined} choice */
function key(choice) {
  return choice && !choice.offer.closed ? keyHint(choice.offer.key) : null;
}

/** Clockwise from the bottom, along the edges of a unit square. @param {number} share */
function roundTable(share) {
  const x = -Math.sin(2 * Math.PI * share), y = Math.cos(2 * Math.PI * share);
  const onSide = Math.abs(y) < 0.45;
  const place = onSide ? [Math.sign(x), y] : [x * 0.86, Math.sign(y)];
  return place.map((value) => ((value + 1) / 2).toFixed(3));
}
