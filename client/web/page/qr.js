// A QR code is drawn on a canvas, since Samsung's dark mode can recolour an SVG and so spoil it.

import { h } from "./dom.js";
import { label } from "./state.js";

const QUIET_ZONE = 4;
const drawn = /** @type {WeakSet<Element>} */ (new WeakSet());

/** @param {string[]} rows */
export function qrCode(rows) {
  const side = rows.length + 2 * QUIET_ZONE, key = rows.join();
  const size = { width: side, height: side };
  return h("canvas.qr", { key, "data-rows": key, ...size, role: "img", "aria-label": label("qr") });
}

/** Black on white in either theme, since scanners fail on the inverse. */
export function drawQrCodes() {
  for (const canvas of document.querySelectorAll("canvas")) {
    const pen = !drawn.has(canvas) && canvas.getContext("2d");
    if (!pen) continue;
    drawn.add(canvas);
    pen.fillStyle = "#fff";
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.fillStyle = "#000";
    canvas.dataset.rows?.split(",").forEach((row, y) => {
      for (const run of row.matchAll(/1+/g)) {
        pen.fillRect(QUIET_ZONE + run.index, QUIET_ZONE + y, run[0].length, 1);
      }
    });
  }
}
