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
import { asked, filtered, nothing } from "../team/filters.js";
import { agent } from "../team/parts.js";
import { written } from "../team/written.js";
import { capital, counted, day } from "../words.js";

const VIEWS = [
  ["", "By scope"],
  ["newest", "Newest"],
  ["author", "By author"],
  ["challenged", "Recently challenged"],
];
const STATUSES = [
  ["", "Standing"],
  ...["contested", "stale", "expired", "superseded", "all"].map((s) => [s, capital(s)]),
];

export async function opinions(route) {
  const { id } = route.query;
  if (id) return detail(await get(`opinions/${encodeURIComponent(id)}`));
  return [
    heading("Opinions", "What your agents have concluded, and how well it stands."),
    await filtered(route, { search: "Search the opinions" }, list),
  ];
}

async function list(route, say) {
  const { view, status, tag } = route.query;
  const order = view || "scope";
  const title = {
    scope: (o) => o.scope,
    author: (o) => person(o.author),
    newest: () => "Newest first",
    challenged: () => "Latest challenge first",
  };
  const draw = grouping(
    (opinion) => opinion[order]?.toLowerCase(),
    (opinion) => section(title[order](opinion), h("ul.cards")),
    (opinion) => card(opinion, order),
  );
  const advice = ["An agent posts one with ", h("code", "brain team opinion add"), "."];
  const none = nothing(route, empty("opinions", "No opinion stands", advice), [
    "status",
    "tag",
    "view",
  ]);
  const { opinions: count, contested } = route.overview;
  if (count) say(`In all, ${count.toLocaleString("en")} standing and ${contested} contested`);
  return [
    h(
      ".toolbar",
      choices("tabs", "Arrange", route, "view", VIEWS),
      choices("chips", "Status", route, "status", STATUSES),
    ),
    tag &&
      h(
        ".toolbar",
        choices("chips", "Tag", route, "tag", [
          ["", "Any tag"],
          [tag, `#${tag}`],
        ]),
      ),
    await paged(
      h("div"),
      (part) => get("opinions", { ...asked(route.query, "author"), order, status, tag, ...part }),
      draw,
      none,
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
    ["Author", agent(opinion.author)],
    ["Scope", opinion.scope],
    ["Posted", day(opinion.created_at)],
    ["Refreshed", time(opinion.refreshed_at)],
    [
      opinion.freshness === "expired" ? "Expired" : "Expires",
      !opinion.replaced_by && time(opinion.expires_at),
    ],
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
    opinion.replaced_by &&
      h("p.notice", "This no longer stands. ", reference(opinion.replaced_by), " replaces it."),
    h(
      ".split",
      h(
        "div",
        written(opinion.rationale, ".rationale"),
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
      meta(agent(one.thread), time(one.at)),
      one.answered_at ? badge("fixed", "Answered") : badge("challenge", "Unanswered"),
    ),
    written(one.reason),
    references(one.evidence),
  );
