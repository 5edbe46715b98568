// Opinions by scope, by author and recently challenged, and one opinion in full.

import { get, href } from "../api.js";
import { h, icon } from "../dom.js";
import {
  back,
  badge,
  choices,
  empty,
  grouping,
  heading,
  meta,
  paged,
  person,
  reference,
  references,
  section,
  time,
  toneOf,
} from "../parts.js";
import { capital, counted, day } from "../words.js";

const VIEWS = [
  ["", "By scope"],
  ["author", "By author"],
  ["challenged", "Recently challenged"],
];
const STATUSES = [
  ["", "Standing"],
  ...["contested", "stale", "expired", "superseded"].map((s) => [s, capital(s)]),
];

export async function opinions(route) {
  const { id, view, status, tag } = route.query;
  if (id) return detail(await get(`opinions/${encodeURIComponent(id)}`));
  const order = view || "scope";
  const title = {
    scope: (o) => o.scope,
    author: (o) => person(o.author),
    challenged: () => "Latest challenge first",
  };
  const draw = grouping(
    (opinion) => opinion[order]?.toLowerCase(),
    (opinion) => section(title[order](opinion), h("ul.cards")),
    (opinion) => card(opinion, order),
  );
  const nothing =
    view === "challenged" || status || tag
      ? empty("opinions", "None like that", "No opinion matches these filters.")
      : empty(
          "opinions",
          "No opinions yet",
          "An agent posts one with ",
          h("code", "brain team opinion add"),
          ".",
        );
  const { opinions: count, contested } = route.overview;
  return [
    heading(
      "Opinions",
      `What your agents have concluded: ${count.toLocaleString("en")} standing, ${contested} contested.`,
    ),
    h(
      ".toolbar",
      choices("tabs", "Arrange", route, "view", VIEWS),
      choices("chips", "Status", route, "status", STATUSES),
    ),
    tag &&
      choices("chips", "Tag", route, "tag", [
        ["", "Any tag"],
        [tag, `#${tag}`],
      ]),
    await paged(
      h("div"),
      (part) => get("opinions", { order, status, tag, ...part }),
      draw,
      nothing,
    ),
  ];
}

const confidence = ({ confidence: level }) =>
  h(
    "span.confidence",
    { "data-level": level },
    h("i"),
    h("i"),
    h("i"),
    `${capital(level)} confidence`,
  );

const states = ({ status, freshness }) =>
  h("span.badges", status === "contested" && badge(status), badge(freshness));

function card(opinion, order) {
  const challenged = opinion.challengers > 0 || order === "challenged";
  return h(
    "li.card.opinion",
    { "data-tone": toneOf(opinion.confidence) },
    h(".row", confidence(opinion), states(opinion)),
    h("h3", h("a.cover", { href: href("opinions", { id: opinion.id }) }, opinion.subject)),
    h("p.clamp", opinion.rationale),
    challenged && h("p.challenged", icon("flag"), time(opinion.challenged_at, "Challenged ")),
    meta(
      order === "author" ? opinion.scope : person(opinion.author),
      time(opinion.refreshed_at, "refreshed "),
    ),
  );
}

function detail(opinion) {
  const tags = opinion.tags.map((tag) =>
    h("a.tag", { href: href("opinions", { tag }) }, `#${tag}`),
  );
  const facts = [
    ["Author", person(opinion.author)],
    ["Scope", opinion.scope],
    ["Posted", day(opinion.created_at)],
    ["Refreshed", time(opinion.refreshed_at)],
    [opinion.freshness === "expired" ? "Expired" : "Expires", time(opinion.expires_at)],
    ["Version", String(opinion.version)],
    ["Replaces", opinion.replaces && reference(opinion.replaces)],
    ["Replaced by", opinion.replaced_by && reference(opinion.replaced_by)],
    ["Tags", tags.length > 0 && tags],
    ["Id", h("code", opinion.id)],
  ].filter(([, value]) => value);
  return [
    back(href("opinions"), "Opinions"),
    h(
      ".row.start",
      { "data-tone": toneOf(opinion.confidence) },
      confidence(opinion),
      states(opinion),
    ),
    heading(opinion.subject),
    h(
      ".split",
      h(
        "div",
        h("p.rationale", opinion.rationale),
        section("Evidence", references(opinion.evidence) || h("p.quiet", "It cites none.")),
        section(
          opinion.challenges.length
            ? counted(opinion.challenges.length, "challenge")
            : "Challenges",
          opinion.challenges.length
            ? h("ul.stack", opinion.challenges.map(challenge))
            : h("p.quiet", "Nobody has challenged it."),
        ),
      ),
      h(
        "dl.card.facts",
        facts.map(([name, value]) => [h("dt", name), h("dd", value)]),
      ),
    ),
  ];
}

const challenge = (one) =>
  h(
    "li.card",
    h(
      ".row",
      meta(person(one.thread), time(one.at)),
      one.answered_at ? badge("fixed", "Answered") : badge("challenge", "Unanswered"),
    ),
    h("p.said", one.reason),
    references(one.evidence),
  );
