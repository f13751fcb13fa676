// A whole party's ranking on a television, which nobody can scroll.

/** @import {Grid, Row, TableInfo} from "./types.js" */
import { classes, h } from "./dom.js";
import { personView } from "./grid.js";
import { art } from "./parts.js";

/**
 * With `tables`, each player's pairs are those of the game that they are playing.
 * @param {Grid} grid whose first figures are wins and pairs
 * @param {TableInfo[]} [tables]
 */
export function rankingView(grid, tables) {
  const count = grid.rows.length; // Beside a game there is height to spare, and little width.
  const columns = Math.ceil(tables ? count / 22 : Math.sqrt(count / 6));
  const [, wins, pairs] = grid.headings;
  const rows = grid.rows.map((row) => rowView(row, tables));
  return h(
    "div.ranking",
    { "data-fit": true, "--columns": columns },
    h("ol", { "--rows": Math.ceil(rows.length / columns) }, rows),
    h("p", {}, art("trophy"), ` ${wins}`, h("span.pairs", {}, " ● "), pairs),
  );
}

/** @param {Row} row @param {TableInfo[]} [tables] */
function rowView(row, tables) {
  const [who, wins, allPairs] = row.cells, name = row.person ?? "";
  const table = tables?.find((it) => it.names.includes(name));
  const laid = table?.pairs[table.names.indexOf(name)] ?? 0;
  return h(
    "li",
    { key: name, class: classes({ shown: table?.shown && tables && tables.length > 1 }) },
    personView(row, who),
    h("span.wins", {}, art("trophy"), wins),
    h("span.pairs", {}, tables ? "●".repeat(laid) : `●${allPairs}`),
  );
}
