// What lies over the page: why the link is down and what to do about it, or else a notice.

import { now } from "./clock.js";
import { h } from "./dom.js";
import { foundTable, knowsHeirs } from "./following.js";
import { connect, isSlowToHear } from "./link.js";
import { toned, words } from "./parts.js";
import { soundIsLocked } from "./sound.js";
import { label, state } from "./state.js";
import { kept, linkTo, television } from "./storage.js";

const GONE_AFTER = 7; // A shorter silence is most likely a gap in the Wi-Fi.
const SCAN_AFTER = 45; // By then somebody has most likely taken the table over, out of reach.
const FAILED_SOCKETS = 4;

export function alertView() {
  const { bye, connected } = state, found = foundTable();
  if (connected) {
    const asksForSound = television && (kept.settings.sound ?? true) && soundIsLocked();
    return [
      ...notices(),
      asksForSound && words("p.for-sound", label("for_sound")),
    ];
  }
  if (bye?.link) return panel("moved", words("p", bye.text), followButton(bye.link));
  if (bye && !bye.again) {
    const button = h("button.button.primary", { onclick: connect }, label("reconnect"));
    // A page that is turned away at once has been sent no words for the button.
    const mayReturn = !bye.final && Boolean(label("reconnect"));
    return panel("ended", words("p", bye.text), mayReturn && button);
  }
  if (found) {
    const text = label("found").replace("{name}", () => found.name);
    return panel("moved", words("p", text), followButton(found.page));
  }
  const [why, advice] = reasonToWait();
  return panel("waiting", h("i.spinner"), words("p", why), words("small", advice));
}

export function notices() {
  return [
    toned("p.notice", state.shown.notice),
    toned("p.notice", { text: state.warning, tone: "bad" }),
    isSlowToHear() && h("p.notice", { key: "slow", role: "status" }, label("slow")),
  ];
}

function reasonToWait() {
  if (state.bye) return [state.bye.text];
  if (state.failedSockets >= FAILED_SOCKETS) return [label("no_socket")];
  if (now() - state.heardAt < GONE_AFTER) return [label("reconnecting")];
  const hopes = knowsHeirs() && now() - state.heardAt < SCAN_AFTER;
  return [label("host_gone"), television ? "" : label(hopes ? "will_follow" : "scan_again")];
}

/** @param {string} key @param {...import("./dom.js").Child} children */
function panel(key, ...children) {
  return h("div.offline", { key, role: "alert" }, ...children);
}

/** @param {string} page */
function followButton(page) {
  return h("a.button.primary", { href: linkTo(page) }, label("follow"));
}
