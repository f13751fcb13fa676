// The browser's Back button closes a dialog, the chat or a league's page before it leaves.

import { showChat } from "./chat.js";
import { shownDialog } from "./dialog.js";
import { act } from "./link.js";
import { state } from "./state.js";

let hasEntry = false;

export function listenToBack() {
  addEventListener("popstate", () => {
    const dialog = shownDialog(), back = backOffer(), hadEntry = hasEntry;
    hasEntry = false;
    if (dialog) act(dialog.cancel.id);
    else if (state.chatOpen) showChat(false);
    else if (back) act(back.id);
    else if (hadEntry) history.back(); // Whatever added the entry was closed in another way.
  });
}

/** Gives Back something to undo, while there is something to close. */
export function catchBack() {
  if (hasEntry || !(shownDialog() || state.chatOpen || backOffer())) return;
  hasEntry = true;
  history.pushState(history.state, "");
}

function backOffer() {
  return state.shown.commands?.find((offer) => offer.name === "back" && offer.key);
}
