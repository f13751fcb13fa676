// The browser's Back button closes a dialog or the chat, and only otherwise leaves the page.

import { showChat } from "./chat.js";
import { shownDialog } from "./dialog.js";
import { act } from "./link.js";
import { state } from "./state.js";

let hasEntry = false;

export function listenToBack() {
  addEventListener("popstate", () => {
    const dialog = shownDialog(), hadEntry = hasEntry;
    hasEntry = false;
    if (dialog) act(dialog.cancel.id);
    else if (state.chatOpen) showChat(false);
    else if (hadEntry) history.back(); // Whatever added the entry was closed in another way.
  });
}

/** Gives Back something to undo, while there is something to close. */
export function catchBack() {
  if (hasEntry || !(shownDialog() || state.chatOpen)) return;
  hasEntry = true;
  history.pushState(history.state, "");
}
