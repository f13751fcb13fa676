// The dialog over the page. The browser's own element keeps the focus inside, and gives it back.

/** @import {Dialog} from "./types.js" */
import { notices } from "./alerts.js";
import { counting } from "./count.js";
import { byId, h, patch } from "./dom.js";
import { gridView } from "./grid.js";
import { act } from "./link.js";
import { fieldView, submitting } from "./pages.js";
import { art, menu, toned } from "./parts.js";
import { label, state } from "./state.js";

const element = /** @type {HTMLDialogElement} */ (byId("dialog"));
let shownId = "";

/** It steps aside for a count that the reader must answer. */
export function shownDialog() {
  const answering = counting.open?.answer || counting.lingering;
  return state.connected && !answering ? state.shown.dialog : null;
}

export function drawDialog() {
  const dialog = shownDialog();
  if (!dialog) {
    element.close();
    // With nothing to give the focus back to, the browser leaves it on a hidden button for a while.
    const focus = document.activeElement;
    if (focus instanceof HTMLElement && element.contains(focus)) focus.blur();
    return;
  }
  patch(byId("sheet"), dialogView(dialog));
  element.oncancel = (event) => {
    event.preventDefault();
    act(dialog.cancel.id);
  };
  element.onclick = (event) => {
    if (event.target === element) act(dialog.cancel.id);
  };
  if (element.open && shownId === dialog.id) return;
  shownId = dialog.id;
  if (!element.open) element.showModal();
  const first = element.querySelector("input, .menu button") ?? element.querySelector(".body");
  if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  if (first instanceof HTMLInputElement) first.select(); // Typing then replaces the suggestion.
}

/** @param {Dialog} dialog */
function dialogView({ id, title, cancel, paragraphs = [], grid, items, field }) {
  const close = { "aria-label": label("close"), onclick: () => act(cancel.id) };
  const { call } = state.shown;
  return h(
    "div.sheet",
    { key: id },
    h(
      "div.title",
      {},
      h("h2", { id: "dialog-title" }, title),
      h("button.icon", close, art("icon-close")),
    ),
    h(
      "div.body",
      { tabindex: 0 },
      paragraphs.map((text) => toned(text.tone === "heading" ? "h3" : "p", text)),
      grid && gridView(grid),
      items && menu(items),
      field && h(
        "form",
        { onsubmit: submitting((text) => act(field.submit.id, text("answer"))) },
        fieldView("answer", title, field),
        h("button.button.primary", {}, h("span", {}, field.submit.label)),
      ),
    ),
    // The page's own notice and prompt lie under the dialog.
    h("div", {}, notices(), toned("p.notice", { text: call, tone: "wanted" })),
  );
}
