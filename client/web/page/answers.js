// A hand or a reserve turns as the finger lands, but shows as unconfirmed until the gateway has it.

/** @import {AnswerInfo, CountInfo} from "./types.js" */
import { now } from "./clock.js";
import { act } from "./link.js";
import { label, state, warn } from "./state.js";

const ECHO = 1.5; // A reserve that the gateway has not confirmed by then turns back.

/**
 * The last tap on the hand. Once its count has gone it is `settled`, and says what was counted.
 * @type {{count: string, seat: number, raised: boolean, settled?: boolean} | null}
 */
let hand = null;
/** The last tap on the reserve. @type {{seat: number, raised: boolean, until: number} | null} */
let reserve = null;
let sendsAgain = false;

/** @param {CountInfo} count @param {AnswerInfo} answer @param {boolean} raised */
export function noteHand(count, answer, raised) {
  hand = { count: count.id, seat: answer.seat, raised };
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
  if (hand?.seat === answer.seat) return hand.raised;
  return reserve?.seat === answer.seat && now() < reserve.until ? reserve.raised : answer.raised;
}

/** @param {AnswerInfo} answer */
export function isConfirmed(answer) {
  if (hand?.seat === answer.seat) return hand.settled || hasArrived(hand);
  return isRaised(answer) === answer.raised;
}

/** Sends a lost tap again while its count lasts, and afterwards tells the reader of it. */
export function reviewHand() {
  const { connected, latest: { page }, answered } = state;
  sendsAgain ||= !connected;
  if (!hand || hand.settled || !connected) return;
  const count = page?.kind === "game" && page.count?.id === hand.count ? page.count : undefined;
  if (!count) {
    const known = answered?.count === hand.count;
    if (!hasArrived(hand)) warn(label(known ? "answer_late" : "answer_lost"));
    hand = { ...hand, raised: known && answered.raised, settled: true };
  } else if (sendsAgain && count.answer && !hasArrived(hand)) {
    act((hand.raised ? count.answer.up : count.answer.down).id);
  }
  sendsAgain = false;
}

/** @param {{count: string, raised: boolean}} tap */
function hasArrived(tap) {
  return state.answered?.count === tap.count && state.answered.raised === tap.raised;
}
