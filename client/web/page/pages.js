// The pages around a game: joining, and the lobby.

/** @import {Field, JoinPage, LobbyPage, Page} from "./types.js" */
import { h } from "./dom.js";
import { nameView } from "./fit.js";
import { gameView } from "./game.js";
import { homeView } from "./home.js";
import { act } from "./link.js";
import { listView } from "./list.js";
import { logo } from "./logo.js";
import { bubble, button, colour, emblem, invitation, menu, toned, words } from "./parts.js";
import { scoresView } from "./scores.js";
import { television } from "./storage.js";

const CROWD = 12;
const LESSONS = ["learn", "chapter"], OWN_CHOICES = ["league_pages", "rename", "awake"];

/** @param {Page} page */
export function pageView(page) {
  switch (page.kind) {
    case "game":
      return gameView(page);
    case "join":
      return joinView(page);
    case "lobby":
      return lobbyView(page);
    case "scores":
      return scoresView(page);
    case "list":
      return listView(page);
    case "waiting":
      return h("main.join", {}, logo(), h("p", { role: "status" }, page.text));
    case "home":
      return homeView(page);
  }
}

/** @param {string} name @param {string} caption @param {Field} field */
export function fieldView(name, caption, field) {
  const input = h("input", {
    name,
    value: field.suggestion, // as an attribute, which gives way to whatever is typed
    maxlength: field.most,
    autocomplete: "off",
    autocapitalize: name === "name" ? "words" : "none",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    "aria-invalid": field.error ? "true" : null,
  });
  const error = field.error && h("span.tone-bad", { role: "alert" }, field.error);
  return h("label.field", { key: name }, h("span", {}, caption), input, error);
}

/** @param {(text: (name: string) => string, form: HTMLFormElement) => void} accept */
export function submitting(accept) {
  return (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target), data = new FormData(form);
    accept((name) => String(data.get(name) ?? ""), form);
  };
}

/** @param {JoinPage} page */
function joinView(page) {
  const onsubmit = submitting((text) => act(page.name.submit.id, text("name"), text("code")));
  const members = (page.members ?? []).map((offer) => button(offer, { key: offer.id }));
  return h(
    "main.join",
    { class: page.code ? "with-code" : "" },
    members.length === 0 && logo(),
    h("h1", {}, page.heading),
    words("p", page.about),
    members.length > 0 && h("div.members", {}, members),
    h(
      "form",
      { onsubmit },
      fieldView("name", page.name_label, page.name),
      page.code && fieldView("code", page.code_label, page.code),
      h("button.button.primary", {}, h("span", {}, page.name.submit.label)),
    ),
  );
}

/** @param {LobbyPage} page */
function lobbyView(page) {
  const people = page.people.map((person) =>
    h(
      "li.person",
      { key: person.name, class: colour(person.badge ?? 0) },
      emblem(person.badge ?? 0),
      h(
        "span.who",
        {},
        h("b", {}, nameView(person.name)),
        h(
          "span.tags",
          {},
          words("span", person.you),
          words("span", person.team),
          person.tags?.map((it) => toned("span", it)),
        ),
      ),
      bubble(person.bubble),
    )
  );
  const [go, ...items] = page.items, starts = go?.name === "start";
  const lessons = menu(items.filter((offer) => LESSONS.includes(offer.name)));
  const own = menu(items.filter((offer) => OWN_CHOICES.includes(offer.name)));
  const options = items.filter(({ name }) => ![...LESSONS, ...OWN_CHOICES].includes(name));
  // Names are shown whole, unless there is a crowd to fit in.
  const longest = Math.max(0, ...page.people.map((person) => person.name.length));
  const letters = Math.max(8, Math.min(longest, people.length > CROWD ? 9 : 16));
  const list = [h("h2", {}, page.heading), h("ul.persons", { "--letters": letters }, people)];
  const prompt = h("div", {}, toned("p.prompt", page.prompt), words("p", page.standing));
  // Whoever starts the game needs to see who has come. The others need to learn it meanwhile.
  const first = starts ? [...list, prompt, lessons] : [prompt, lessons, ...list];
  return h(
    "main.lobby",
    {},
    h(
      "section.people",
      { "data-fit": television },
      first,
      words("p.note", page.rules_note),
      words("p.tone-warning", page.advice),
      own,
    ),
    !television && [
      page.invitations.length > 0 && h("section.invitations", {}, page.invitations.map(invitation)),
      h("section.options", {}, h("h2", {}, page.items_heading), menu(options)),
    ],
  );
}
