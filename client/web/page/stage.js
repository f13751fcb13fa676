// The middle of the table: the objects, or the count or the moment that has everybody's attention.

/** @import {CountInfo, GamePage, Moment} from "./types.js" */
import { counting } from "./count.js";
import { classes, h } from "./dom.js";
import { nameView } from "./fit.js";
import { art, confetti, toned, words } from "./parts.js";
import { cardView, objectView } from "./pieces.js";
import { label } from "./state.js";

const AMONG_OBJECTS = ["suspense", "flip", "lay", "turn_over"];
/** @type {Record<string, string>} */
const FIGURES = { liar: "fox", foxes: "fox", crown: "crown", win: "trophy" };

/** @param {GamePage} page */
export function shownCount(page) {
  return page.count && page.count.state !== "coming" ? page.count : undefined;
}

/** The moment that covers the objects. Any other is told in the caption. @param {GamePage} page */
export function coveringMoment({ moment, turn }) {
  const objectsMatter = AMONG_OBJECTS.includes(moment?.kind ?? "") || turn?.among === "objects";
  return objectsMatter ? undefined : moment;
}

/** @param {GamePage} page */
export function stageView(page) {
  const count = shownCount(page), moment = coveringMoment(page);
  const objects = h("div.objects", {
    role: "group",
    "aria-label": label("objects"),
    class: classes({ covered: count || moment, suspense: page.moment?.kind === "suspense" }),
    "--columns": page.object_columns,
    "--rows": Math.ceil(page.objects.length / page.object_columns),
  }, page.objects.map(objectView));
  return h(
    "div.stage",
    { "data-place": "middle" },
    objects,
    count ? countView(count) : moment && momentView(page, moment),
  );
}

/** @param {CountInfo} count */
function countView(count) {
  const beats = Array.from(
    { length: count.beats },
    (_, beat) => h("i", { class: classes({ on: !counting.open || beat <= (counting.beat ?? 0) }) }),
  );
  return h(
    "div.count",
    { key: count.id, class: classes({ closed: !counting.open }), "data-fit": true },
    h("p.question", {}, count.question),
    h("p.number", {}, String(count.number)),
    h("div.beats", {}, beats),
  );
}

/** @param {GamePage} page @param {Moment} moment */
function momentView(page, moment) {
  const { kind, large, cards = [], mood = "plain" } = moment;
  const figure = !cards.length && FIGURES[kind];
  const hands = kind === "hands" ? page.seats.filter((seat) => seat.answer) : [];
  const pictured = figure || cards.length > 0 || hands.length > 0;
  return h(
    "div.moment",
    { key: `${kind}/${moment.start}`, class: `is-${kind} mood-${mood}`, "data-fit": true },
    kind === "win" && confetti(),
    pictured && h(
      "div.figures",
      { class: classes({ crowded: hands.length > 4 }) },
      figure && art(figure),
      cards.map(cardView),
      hands.map((seat) =>
        h(
          "span.shown-hand",
          { class: seat.raised ? "up" : "down" },
          art(seat.raised ? "hand-up" : "hand-down"),
          nameView(seat.name),
          seat.reserve && words("small", seat.tag?.text),
        )
      ),
    ),
    large && !hands.length && h("p.large", { "--letters": Math.max(5, large.length) }, large),
    h("p.headline", { class: classes({ alone: !pictured && !large }) }, moment.headline),
    words("p.detail", moment.detail),
    toned("p.aside", { text: moment.aside, tone: "warning" }),
  );
}
