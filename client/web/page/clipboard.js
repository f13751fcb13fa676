// Copying. A page on plain HTTP has no `navigator.clipboard`, so it copies a selection.

/** It works only within a tap or a key, and so cannot wait for the gateway. */
export function copyText(/** @type {string} */ text) {
  const field = document.createElement("textarea"), focus = document.activeElement;
  field.value = text;
  field.readOnly = true; // Otherwise a phone would open its keyboard.
  field.className = "unseen";
  document.body.append(field);
  field.select();
  field.setSelectionRange(0, text.length); // iOS selects nothing without this.
  document.execCommand("copy");
  field.remove();
  if (focus instanceof HTMLElement) focus.focus({ preventScroll: true });
}
