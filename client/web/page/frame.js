// What surrounds every page: the title, the commands, the log and the chat.

/** @import {Description, Grid, LogLine, Offer, Page, StandingsPanel, TableInfo} from "./types.js" */
import { sayView, showChat } from "./chat.js";
import { classes, h } from "./dom.js";
import { gridView } from "./grid.js";
import { pageView } from "./pages.js";
import { art, button, colour, emblem, iconButton, invitation, mainButton, words } from "./parts.js";
import { rankingView } from "./ranking.js";
import { label, shownGame, state } from "./state.js";
import { television } from "./storage.js";

const ICON_COMMANDS = ["scores", "help", "menu"];
const SHORT_TITLE = 22; // A phone has room for so many letters beside the game's name.

/** @param {Partial<Description>} shown @param {Page} page */
export function frameView(shown, page) {
  const commands = (shown.commands ?? []).filter((offer) => offer.key && !offer.closed);
  const icons = commands.filter((offer) => ICON_COMMANDS.includes(offer.name));
  // Where one button goes on, another that goes back to the same place would only puzzle.
  const goesOn = page.kind === "scores" && commands.some((offer) => offer.name === "go_on");
  const others = commands.filter((it) => !icons.includes(it) && !(goesOn && it.name === "back"));
  return [
    page.kind !== "join" && headerView(shown, icons),
    pageView(page),
    page.kind !== "home" && footerView(shown, page, others), // Its menu has them all.
    (shown.say || shown.invitation) && sideView(shown),
    shown.standings && standingsView(shown.standings),
  ];
}

/** @param {StandingsPanel} standings */
function standingsView({ heading, grid, note }) {
  return h(
    "section.standings",
    { "data-fit": true, "aria-label": heading },
    h("h2", {}, heading),
    gridView(grid),
    h("p", {}, note),
  );
}

/** @param {Partial<Description>} shown @param {Offer[]} icons */
function headerView(shown, icons) {
  const newest = shown.chat?.filter((line) => line.text).at(-1)?.serial ?? 0;
  if (state.chatOpen) state.chatRead = newest;
  return h(
    "header",
    { class: classes({ wordy: (shown.title ?? "").length > SHORT_TITLE }) },
    h("h1", {}, "KINAPA"),
    h("div.where", { "data-fit": true }, titleView(shown.title ?? "")),
    shown.say && h("button.icon.chat-toggle", {
      class: classes({ unread: newest > state.chatRead }),
      "aria-label": label("chat"),
      "aria-expanded": String(state.chatOpen),
      onclick: () => showChat(!state.chatOpen),
    }, art(state.chatOpen ? "icon-close" : "icon-chat")),
    icons.map((offer) => iconButton(offer, `icon-${offer.name}`)),
  );
}

/** The tutorial's title ends in a bar of blocks, which a screen reader would spell out. */
function titleView(/** @type {string} */ title) {
  const [text, bar] = title.split(/([█░]+)$/);
  return h("p", {}, text, bar && h("span", { "aria-hidden": "true" }, bar));
}

/** @param {Partial<Description>} shown @param {Page} page @param {Offer[]} commands */
function footerView(shown, page, commands) {
  const main = page.kind === "lobby" ? page.items.at(0) : commands.find((it) => it.key === "enter");
  const { bar } = shown, replay = commands.some((offer) => offer.name === "eyes");
  const playing = page.kind === "game" && !page.result && !main && !bar && !replay;
  const answers = commands.filter(({ id }) => bar?.offers?.some((offer) => offer.id === id));
  const plain = (/** @type {Offer} */ offer) =>
    playing && offer.name === "last_result" ? iconButton(offer, "trophy") : button(offer);
  const answer = (/** @type {Offer} */ offer) =>
    button(offer, { class: offer.name === "take_over" ? "primary" : "" });
  return h(
    "footer",
    { class: classes({ playing, replay }) },
    bar && h("div.bar", { key: bar.id }, words("p.tone-warning", bar.text), answers.map(answer)),
    commands.filter((offer) => offer !== main && !answers.includes(offer)).map(plain),
    playing && reactionsView(shown),
    // Leaving must not look like the answer to the bar's question.
    main && (answers.length && main.name === "give_up" ? button(main) : mainButton(main)),
  );
}

/** @param {Partial<Description>} shown */
function reactionsView({ reactions = [] }) {
  const props = { role: "group", "aria-label": label("chat"), onclick: () => showChat(false) };
  return h("div.reactions", props, reactions.map((offer) => iconButton(offer, offer.name)));
}

/** @param {Partial<Description>} shown */
function sideView(shown) {
  const { say } = shown, game = shownGame();
  const lines = [...shown.log ?? [], ...shown.chat ?? []].filter((line) => line.text);
  return h(
    "aside",
    { class: classes({ open: state.chatOpen }) },
    television && shown.invitation && invitation(shown.invitation),
    game?.scores && partyView(game.scores, game.tables),
    // Laid out from the bottom, so that the newest line stays in view with no script.
    h(
      "div.log",
      { tabindex: 0, role: "group", "aria-label": label("log") },
      h("div", {}, lines.sort((a, b) => a.serial - b.serial).map(lineView)),
    ),
    !television && reactionsView(shown),
    say && !television && sayView(say),
  );
}

/** @param {LogLine} line */
function lineView(line) {
  const author = line.author &&
    h("b", { class: colour(line.badge) }, emblem(line.badge), `${line.author} `);
  return h("p", { key: line.serial, class: `tone-${line.tone ?? "plain"}` }, author, line.text);
}

/** @param {Grid} scores @param {TableInfo[]} [tables] */
function partyView(scores, tables = []) {
  if (television) return rankingView(scores, tables);
  return h(
    "div.party-scores",
    { tabindex: 0 },
    gridView(scores),
    h("ul.tables", {}, tables.map(tableView)),
  );
}

/** @param {TableInfo} table */
function tableView(table) {
  const players = table.names.map((name, index) =>
    h("span", {}, emblem(table.badges[index]), name, h("b", {}, "●".repeat(table.pairs[index])))
  );
  return h("li", { class: classes({ shown: table.shown }) }, h("b", {}, table.label), players);
}
