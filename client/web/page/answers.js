// A hand or a reserve turns as the finger lands, but shows as unconfirmed until the gateway has it.

/** @import {AnswerInfo, CountInfo} from "./types.js" */
import { now } from "./clock.js";
import { actQuietly, until } from "./link.js";
import { label, state, warn } from "./state.js";

const ECHO = 1.5; // A reserve that the gateway has not confirmed by then turns back.
const SEND_EVERY = 0.5; // A tap on the hand is sent again so often, until it is confirmed.

/**
 * The last tap on the hand. Once its count has gone it is `settled`, and says what was counted.
 * @type {{count: string, offer: string, raised: boolean, sentAt: number, endsAt: number,
 *   tappedAt: number, settled?: boolean} | null}
 */
let hand = null;
/** The last tap on the reserve. @type {{seat: number, raised: boolean, until: number} | null} */
let reserve = null;
let timer = 0;

/** @param {CountInfo} count @param {AnswerInfo} answer @param {boolean} raised */
export function noteHand(count, answer, raised) {
  const endsAt = now() + until(count.end);
  hand = { count: count.id, offer: answer.up.id, raised, tappedAt: now(), sentAt: now(), endsAt };
}

/** A tap that is not settled stays, since its count opens again after a break in the link. */
export function forgetSettledHand() {
  if (hand?.settled) hand = null;
}

/** @param {AnswerInfo} answer @param {boolean} raised */
export function noteReserve(answer, raised) {
  reserve = { seat: answer.seat, raised, until: now() + ECHO };
  setTimeout(state.redraw, ECHO * 1000 + 10);
}

/** @param {AnswerInfo} answer */
export function isRaised(answer) {
  if (hand?.offer === answer.up.id) return hand.raised;
  return reserve?.seat === answer.seat && now() < reserve.until ? reserve.raised : answer.raised;
}

/** @param {AnswerInfo} answer */
export function isConfirmed(answer) {
  if (hand?.offer === answer.up.id) return hand.settled || hasArrived(hand);
  return isRaised(answer) === answer.raised;
}

/** Gives the label for a tap on the hand that has waited long enough to be sent again. */
export function slowHand() {
  if (!hand || hand.settled || hasArrived(hand) || now() < hand.tappedAt + SEND_EVERY) return "";
  return hand.raised ? "raising" : "lowering";
}

/** Sends a lost tap again while its count lasts, and afterwards tells the reader of it. */
export function reviewHand() {
  const { connected, latest: { page }, answered } = state;
  clearTimeout(timer);
  if (!hand || hand.settled || !connected) return;
  const current = page?.kind === "game" ? page.count : undefined;
  const count = current?.id === hand.count ? current : undefined;
  // Just after a break, the gateway may describe the game before it has heard of the count again.
  if (!count && (current || now() >= hand.endsAt)) {
    const known = answered?.count === hand.count;
    if (!hasArrived(hand)) warn(label(known ? "answer_late" : "answer_lost"));
    hand = { ...hand, raised: known && answered.raised, settled: true };
  } else if (!count || !hasArrived(hand)) {
    timer = setTimeout(state.redraw, SEND_EVERY * 1000 + 10);
    if (count?.state !== "open" || !count.answer || now() < hand.sentAt + SEND_EVERY) return;
    hand.sentAt = now();
    actQuietly((hand.raised ? count.answer.up : count.answer.down).id);
  }
}

/** @param {{count: string, raised: boolean}} tap */
function hasArrived(tap) {
  return state.answered?.count === tap.count && state.answered.raised === tap.raised;
}
