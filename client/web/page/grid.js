// A table of figures, or the picture of who lied.

/** @import {Grid, Offer, Row} from "./types.js" */
import { classes, h } from "./dom.js";
import { nameView } from "./fit.js";
import { act } from "./link.js";
import { button, emblem } from "./parts.js";

/** @type {Record<string, string>} */
const SIGNS = { asked: "?", bluff: "▲", caught: "×", honest: "·" };

/** @param {Grid} grid */
export function gridView(grid) {
  const picture = grid.rows.some((row) => row.marks?.length);
  const headings = grid.headings.map((heading, column) =>
    h(
      heading ? "th" : "td",
      { scope: heading ? "col" : null, class: classes({ figure: column >= (grid.words ?? 1) }) },
      emblem(grid.badges?.[column - 1]),
      picture && column ? nameView(heading) : h("span", {}, heading),
    )
  );
  const legend = (grid.legend ?? []).map(([term, meaning]) =>
    h("li", {}, picture && term in SIGNS ? mark(term, "") : h("b", {}, term), ` ${meaning}`)
  );
  const legendView = legend.length > 0 && h("ul.legend", {}, legend);
  return h(
    "div.grid",
    {
      class: classes({
        picture,
        crowded: grid.headings.length > 6,
        wordy: grid.words === grid.headings.length,
      }),
    },
    picture && legendView, // Its signs mean nothing until the legend has been read.
    h(
      "table",
      {},
      h("thead", {}, h("tr", {}, headings)),
      h("tbody", {}, grid.rows.flatMap((row) => rowViews(grid, row))),
    ),
    !picture && legendView,
  );
}

/** @param {Grid} grid @param {Row} row */
function rowViews(grid, row) {
  const { person } = row, words = row.cells.slice(0, grid.words ?? 1);
  const named = person ? words.map((cell) => cell.endsWith(person)).lastIndexOf(true) : -1;
  const cells = row.cells.map((cell, column) => {
    if (column === named) return h("th.person-cell", { scope: "row" }, personView(row, cell));
    if (!column && named < 0) return h("th", { scope: "row" }, cell);
    const kind = row.marks?.[column - 1];
    const figure = column >= (grid.words ?? 1);
    return h("td", { class: classes({ figure }) }, kind ? mark(kind, cell) : cell);
  });
  const offers = (row.offers ?? []).filter((offer) => !offer.closed), [opens] = offers;
  const more = Boolean(row.about) && !opens;
  const props = { class: classes({ mine: row.mine }), tabindex: (more || Boolean(opens)) && 0 };
  return [
    h("tr", { ...props, ...opens && openProps(opens) }, cells, offersView(offers)),
    more && h("tr.about", {}, h("td", { colspan: cells.length }, row.about)),
  ];
}

/**
 * A row with several offers has a button for each. A tap on one must not also open the row.
 * @param {Offer[]} offers
 */
function offersView(offers) {
  const onclick = (/** @type {Event} */ event) => event.stopPropagation();
  const buttons = offers.map((offer) => button(offer, { "data-key": offer.key }));
  return offers.length > 1 && h("td.row-offers", { onclick }, h("div", {}, buttons));
}

/** @param {Offer} offer */
function openProps(offer) {
  return { "data-row": true, "data-offer": offer.name, onclick: () => act(offer.id) };
}

/** The cell may give a rank before the name. @param {Row} row @param {string} cell */
export function personView({ person = "", badge }, cell) {
  const rank = cell.slice(0, -person.length).trim();
  return h("span.ranked", {}, rank && h("span.rank", {}, rank), emblem(badge), nameView(person));
}

/** @param {string} kind @param {string} word */
function mark(kind, word) {
  const sign = h("span", { "aria-hidden": "true" }, SIGNS[kind]);
  return h("span.sign", { class: kind }, sign, word && h("span.unseen", {}, word));
}
