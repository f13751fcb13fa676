// The second tap of a double one never lands on what the first has brought up.

const DOUBLE_TAP = 500, NEAR = 30; // These are in milliseconds and in pixels.

let last = { at: -Infinity, x: 0, y: 0, meaning: "" };

export function guardTaps() {
  addEventListener("click", (event) => {
    // A key or a screen reader makes a click with no count, and means it.
    if (!event.detail || !(event.target instanceof Element)) return;
    const { timeStamp: at, clientX: x, clientY: y } = event, meaning = meaningOf(event.target);
    const second = at - last.at < DOUBLE_TAP && Math.hypot(x - last.x, y - last.y) < NEAR;
    if (second && meaning !== last.meaning) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = { at, x, y, meaning };
    }
  }, { capture: true });
}

/** It is the same for two taps on a control that is meant to be tapped again. */
function meaningOf(/** @type {Element} */ target) {
  const button = target.closest("button");
  if (!button) return "";
  if (button.matches(".raise, .reserve, .signal")) return "answer";
  return button.dataset.move ?? button.getAttribute("aria-label") ?? button.textContent ?? "";
}
