// Small views that several pages share.

/** @import {Bubble, Invitation, Offer, Text} from "./types.js" */
/** @import {Props} from "./dom.js" */
import { h } from "./dom.js";
import { act } from "./link.js";
import { qrCode } from "./qr.js";
import { label } from "./state.js";

/** @type {Record<string, string>} */
const KEY_NAMES = { enter: "↵", escape: "Esc", up: "↑", down: "↓", left: "←", right: "→" };

/** Into the page itself, since a browser may fetch a linked file again while the link is down. */
export async function loadArt() {
  const text = await (await fetch("art.svg")).text();
  const sheet = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  sheet.setAttribute("class", "unseen");
  sheet.setAttribute("aria-hidden", "true");
  document.body.append(sheet);
}

/** @param {string} id a symbol of art.svg */
export function art(id, className = "") {
  const props = { key: id, class: className, "aria-hidden": "true" };
  return h("svg.art", props, h("use", { href: `#${id}` }));
}

/** The class that sets a person's colour. @param {number | null | undefined} badge */
export function colour(badge) {
  return typeof badge === "number" ? `badge-${badge % 8}` : "";
}

/** @param {number | null | undefined} badge */
export function emblem(badge) {
  return typeof badge === "number" && art(`emblem-${badge % 8}`, `emblem ${colour(badge)}`);
}

/** @param {string} selector @param {Text | null | undefined} text */
export function toned(selector, text) {
  return text?.text ? h(selector, { class: `tone-${text.tone ?? "plain"}` }, text.text) : null;
}

/** @param {string} selector @param {string | undefined} text */
export function words(selector, text) {
  return text ? h(selector, {}, text) : null;
}

/** @param {string | undefined} key */
export function keyHint(key) {
  return key ? h("kbd", { "aria-hidden": "true" }, KEY_NAMES[key] ?? key) : null;
}

/** @param {Offer} offer @param {Props} [props] */
export function button(offer, props = {}) {
  return h(
    "button.button",
    { ...offerProps(offer), ...props },
    h("span", {}, offer.label),
    words("small", offer.value),
    keyHint(offer.key),
  );
}

/** The page's main action. @param {Offer} offer */
export function mainButton(offer) {
  const starts = !offer.closed && ["start", "ready"].includes(offer.name);
  return button(offer, { key: "main", class: "primary", "data-start": starts });
}

/** @param {Offer} offer @param {string} icon */
export function iconButton(offer, icon) {
  const props = { ...offerProps(offer), "aria-label": offer.label, title: offer.label };
  return h("button.icon", props, art(icon));
}

/** A closed offer can still be asked for, and answers with its reason. @param {Offer} offer */
function offerProps(offer) {
  return {
    key: offer.name,
    type: "button",
    "data-offer": offer.name,
    "aria-disabled": offer.closed ? "true" : null,
    onclick: () => act(offer.id),
  };
}

/**
 * Actions and settings. A closed action is left out.
 * @param {Offer[]} offers @param {string} suggested the id of the one that stands out
 */
export function menu(offers, suggested = "") {
  const shown = offers.filter((offer) => !offer.closed || offer.value);
  return h("ul.menu", {}, shown.map((offer) => menuItem(offer, offer.id === suggested)));
}

/** @param {Offer} offer @param {boolean} suggested */
function menuItem(offer, suggested) {
  const name = h("span.what", {}, h("span", {}, offer.label), words("small", offer.about));
  const { previous } = offer;
  if (!previous || offer.closed) {
    const parts = [name, words("b", offer.value), !offer.closed && keyHint(offer.key)];
    const props = { ...offerProps(offer), class: suggested ? "suggested" : "" };
    return h("li", { key: offer.name }, h("button.item", props, parts));
  }
  /** @param {string} way @param {string} id */
  const step = (way, id) =>
    h("button.icon", {
      "aria-label": `${offer.label}: ${label(way)}`,
      "data-offer": way === "next" && offer.name,
      onclick: () => act(id),
    }, art(`icon-${way}`));
  const value = h("b", { "aria-live": "polite" }, offer.value);
  const steps = h("span.steps", {}, step("previous", previous), value, step("next", offer.id));
  return h("li", { key: offer.name }, h("div.item", {}, name, steps));
}

/** @param {Bubble | undefined} said */
export function bubble(said) {
  if (!said) return null;
  const props = { key: said.start, "aria-hidden": "true" };
  return h("span.bubble", props, said.reaction && art(said.reaction), h("span", {}, said.text));
}

/** @param {Invitation} way */
export function invitation(way) {
  return h(
    "div.invitation",
    { class: way.qr?.length ? "with-qr" : "" },
    way.qr?.length ? qrCode(way.qr) : null,
    words("p", way.label),
    words("code", way.command),
    words("small", way.note),
  );
}

export function confetti() {
  const piece = (/** @type {unknown} */ _, /** @type {number} */ index) =>
    h("i", { class: colour(index), "--x": (index * 37) % 100, "--delay": (index * 7) % 12 });
  return h("div.confetti", { "aria-hidden": "true" }, Array.from({ length: 28 }, piece));
}
