// The page between a party's rounds, and at the end of a match or a party.

/** @import {Award, PodiumPlace, ScoresPage} from "./types.js" */
import { h } from "./dom.js";
import { gridView } from "./grid.js";
import { art, colour, confetti, emblem, toned, words } from "./parts.js";
import { rankingView } from "./ranking.js";
import { television } from "./storage.js";

const MOST_ROWS_ON_TELEVISION = 8;

/** What happened and what comes next fit on the screen. The ranking may need scrolling. */
export function scoresView(/** @type {ScoresPage} */ page) {
  const { podium = [], awards = [], grid } = page;
  const crowd = television && grid.rows.length > MOST_ROWS_ON_TELEVISION;
  return h(
    "main.scores",
    { tabindex: 0 },
    podium.length > 0 && confetti(),
    h(
      "section.summary",
      { "data-fit": true },
      h("h2", {}, page.headline),
      h("div.next", {}, words("p", page.finalists), toned("p", page.prompt)),
      podium.length > 0 && h("ol.podium", {}, podium.map(placeView)),
      awards.length > 0 && h("ul.awards", {}, awards.map(awardView)),
    ),
    crowd ? rankingView(grid) : h("div.figures-of-all", { "data-fit": television }, gridView(grid)),
  );
}

/** @param {PodiumPlace} place */
function placeView({ place, name, badge, figure, shared, large }) {
  return h(
    "li",
    { class: shared ? "" : colour(badge), "--place": place },
    place === 1 ? art("trophy", "trophy") : !shared && emblem(badge),
    h("b", {}, name),
    h("span.step", {}, h("b", {}, large ?? String(place)), figure),
  );
}

/** @param {Award} award */
function awardView({ kind, title, names, detail }) {
  const text = h("span", {}, words("small", title), words("b", names), words("small", detail));
  return h("li", {}, art(`award-${kind}`), text);
}
