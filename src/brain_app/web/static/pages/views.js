// What the owner has said that they think of a subject, oldest first, with the turns marked.

import { get, href } from "../api.js";
import { advice } from "../commands.js";
import { h } from "../dom.js";
import { badge, choices, empty } from "../parts.js";
import { cited, lookingBack } from "../studio/items.js";
import { counted, grouped } from "../words.js";

const [OFFERED, MOST] = [12, 500];

export async function views(route) {
  const { topic = "", limit } = route.query;
  const box = h("input.input", { type: "search", value: topic, "aria-label": "Subject", placeholder: "A subject", "data-focus": "topic" });
  function onsubmit(event) {
    event.preventDefault();
    location.hash = href("views", { topic: box.value.trim() });
  }
  const listing = get("topics");
  const finding = topic && get("views", { topic, limit }).then(timeline, async (error) => refused(error, await listing));
  const [topics, found] = await Promise.all([listing, finding]);
  const phrases = topics.filter((row) => row.kind === "phrase" && row.stories).slice(0, OFFERED);
  const offered = phrases.map(({ name }) => [name, name]);
  return [
    lookingBack(route, "Your opinions on a subject in date order, in your own words."),
    h(
      ".toolbar.column",
      h("form.actions.subject", { role: "search", onsubmit }, box, h("button.button.primary", "Show")),
      offered.length > 0 && choices("chips", "Your subjects", { ...route, query: { topic } }, "topic", offered),
    ),
    found || empty("opinions", "Choose a subject", "You will see what you said of it, and where you changed your mind."),
  ];
}

function refused(error, topics) {
  if (error.status !== 422) throw error;
  const start = h("a", { href: href("sources") }, "Import your posts");
  return empty("opinions", "Nothing to show", topics.length ? advice(error.message) : start);
}

function timeline({ topic, found, views: rows, nearest }) {
  if (!rows.length) {
    const search = h("a", { href: href("notes", { q: topic }) }, "Find the posts that mention it");
    return [
      empty("opinions", `No opinion on “${topic}”`, "None was found, though one can be missed for its wording. ", search),
      nearest.length > 0 &&
        h("section.period", h("h2.title", "Closest"), h("ul.stack", nearest.map((row) => h("li", cited(row))))),
    ];
  }
  const view = (row) =>
    h(
      row.is_turn ? "li.card" : "li",
      row.is_turn && h("p", badge("warning", "A change of mind")),
      cited(row, row.is_turn ? "warn" : "good"),
      row.earlier && [h("p.eyebrow", "Before that"), cited(row.earlier)],
    );
  const years = grouped(rows, (row) => row.date.slice(0, 4));
  return [
    years.map(([year, said]) => h("section.period", h("h2.title", year), h("ul.stack", said.map(view)))),
    found > rows.length &&
      rows.length < MOST &&
      h(
        "p.quiet",
        `${counted(rows.length, "sentence")}. `,
        h("a", { href: href("views", { topic, limit: MOST }), "data-focus": "topic" }, "Show more"),
      ),
  ];
}
