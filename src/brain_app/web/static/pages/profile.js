// Who the author is now, and a timeline of every fact, each opening to its quotes.

import { get, href } from "../api.js";
import { h, icon } from "../dom.js";
import { addFact, factActions } from "../facts.js";
import {
  back,
  badge,
  button,
  choices,
  disclosure,
  empty,
  grouping,
  heading,
  meta,
  paged,
  partOf,
  section,
} from "../parts.js";
import { quotes, quotesFor } from "../quotes.js";
import { clock, counted, month, toDate } from "../words.js";

const ASKING = { employer: "Add where you work", role: "Add your role", location: "Add where you live" };
const LIFE = Object.keys(ASKING);
// What still holds runs on past today, which also leaves room for a new job's name.
const NOW_AT = 0.88;
const MOST_TICKS = 6;
const TIMELINE_PART = 100;

export async function profile(route) {
  if (route.query.id) return single(route);
  const known = await get("profile");
  const { facts, slots, questions } = known;
  const add = button([icon("plus"), "Add a fact"], () => addFact(known), { key: "add" });
  if (!facts.length) {
    // Only from the bare address: the owner may have gone elsewhere while this was loading.
    if (!questions.length && /^(#\/?)?$/.test(location.hash)) location.replace(href("sources"));
    return [heading("Profile"), nothingYet(questions, add)];
  }
  const active = facts.filter((fact) => fact.status === "active");
  const now = (slot) => active.filter((fact) => fact.slot === slot);
  const past = facts.length - active.length;
  const summary = `${counted(active.length, "fact")} with evidence${past ? `, and ${past} that time has replaced` : ""}.`;
  const cards = (slot) =>
    now(slot).length ? now(slot).map((fact) => currentCard(fact, slots)) : unknownCard(slot, known);
  return [
    h(
      ".row.top",
      heading(now("name")[0]?.value ?? "Profile", now("headline")[0]?.value ?? summary),
      add,
    ),
    h("ul.now", LIFE.map(cards)),
    lanes(facts, slots),
    section(
      "Timeline",
      h(".toolbar", filters(route, facts, slots)),
      await drawTimeline(facts, slots, route.query.slot),
    ),
  ];
}

function nothingYet(questions, addButton) {
  const [advice, page, label] = questions.length
    ? ["Posts often leave out the basics. You can simply say.", "review", "Answer the questions"]
    : ["Your profile is built from what you have published.", "sources", "Import your posts"];
  const box = empty("profile", "No facts yet", advice);
  box.append(h(".actions", h("a.button.primary", { href: href(page) }, label), addButton));
  return box;
}

async function single(route) {
  const way = back(href("profile"), "Profile");
  const found = await get(`why/${encodeURIComponent(route.query.id)}`).catch((error) => {
    if (error.status !== 404) throw error;
  });
  if (!found) {
    const answers = h("a", { href: href("answers") }, "your answers");
    const advice = ["If you struck it out, you can undo that in ", answers, "."];
    return [way, heading("Profile"), empty("profile", "This is not in your profile now", advice)];
  }
  const [title, ...state] = found.summary.split("\n");
  const isOpen = found.kind === "contradiction" && found.status === "open";
  return [
    way,
    heading(title, state.join(" ")),
    h(
      ".disclosed",
      ["fact", "candidate"].includes(found.kind) && factActions(found, "page"),
      isOpen && h(".actions", h("a.button", { href: href("review") }, "Answer this in Review")),
      h(".quotes", await quotes(found.id, found.evidence)),
    ),
  ];
}

/** A fact that opens to what can be said of it, and to its quotes. */
const opening = (fact, where, ...summary) =>
  disclosure(`${where} ${fact.id}`, h("summary", summary), async () => [
    factActions(fact, where),
    await quotesFor(fact.id),
  ]);

const doubts = (fact) =>
  fact.status === "active" && [
    fact.is_contested && badge("contested"),
    fact.freshness !== "fresh" && badge(fact.freshness),
  ];

const currentCard = (fact, slots) =>
  h(
    "li.card",
    opening(
      fact,
      "card",
      h(
        "span.row",
        h("span.eyebrow", slots[fact.slot]),
        h("span.badges", doubts(fact), icon("chevron")),
      ),
      h("span.title", fact.value),
      meta(period(fact), counted(fact.evidence_count, "source"), ...trust(fact)),
    ),
  );

const unknownCard = (slot, known) =>
  h(
    "li.card.unknown",
    h("p.eyebrow", known.slots[slot]),
    button([icon("plus"), ASKING[slot]], () => addFact(known, slot), { key: `add ${slot}`, style: "plain" }),
  );

const trust = (fact) =>
  fact.layer === "dynamic"
    ? [
        fact.last_stated && `last stated ${month(fact.last_stated)}`,
        fact.is_confirmed ? (fact.status === "active" ? "confirmed" : "reviewed") : "not confirmed",
      ].filter(Boolean)
    : [];

function period(fact) {
  const { valid_from: from, valid_to: to } = fact;
  // Where the owner or a later post gives a bare year, its first or last day is stored.
  const isRough = (day) => (fact.layer === "static" ? !fact.last_stated : day < fact.first_seen);
  const told = (day, edge) => (isRough(day) && day.endsWith(edge) ? day.slice(0, 4) : month(day));
  const start = told(from, "-01-01");
  if (!to) return fact.is_start_known ? `since ${start}` : `since ${start} or earlier`;
  if (!fact.is_end_known) return fact.is_start_known ? `from ${start}, end unknown` : "dates unknown";
  const end = told(to, "-12-31");
  return fact.is_start_known ? [...new Set([start, end])].join(" – ") : `until ${end}`;
}

/** Jobs, roles and places as bars on one time axis. Facts that overlap get a track each. */
function lanes(facts, slots) {
  const life = facts
    .filter((fact) => LIFE.includes(fact.slot))
    .sort((a, b) => a.valid_from.localeCompare(b.valid_from));
  if (!life.some((fact) => fact.valid_to)) return null;
  const [first, last] = [toDate(life[0].valid_from).getUTCFullYear(), clock.now.getUTCFullYear()];
  const start = Date.UTC(first, 0);
  const place = (date) => Math.min((date - start) / (clock.now - start || 1), 1) * NOW_AT;
  const bar = (fact) => {
    const [from, to] = [
      place(toDate(fact.valid_from)),
      fact.valid_to ? place(toDate(fact.valid_to)) : 1,
    ];
    const layout = { "--from": from, "--length": to - from, "data-status": fact.status };
    return h(
      "button.span",
      {
        ...layout,
        type: "button",
        title: `${fact.value}, ${period(fact)}`,
        onclick: () => reveal(fact),
      },
      h("span", fact.value),
    );
  };
  const lane = (slot) => {
    const tracks = [];
    for (const fact of life.filter((one) => one.slot === slot)) {
      const free = tracks.find(
        (track) => track.at(-1).valid_to?.slice(0, 7) <= fact.valid_from.slice(0, 7),
      );
      if (free) free.push(fact);
      else tracks.push([fact]);
    }
    return tracks.map((track, at) =>
      h(".lane", h("p.eyebrow", at === 0 && slots[slot]), h(".track", track.map(bar))),
    );
  };
  const step = Math.ceil((last - first + 1) / MOST_TICKS);
  const years = Array.from({ length: MOST_TICKS }, (_, at) => first + at * step).filter(
    (year) => place(Date.UTC(year, 0)) < NOW_AT - 0.1,
  );
  const axis = years.map((year) => h("span", { "--from": place(Date.UTC(year, 0)) }, String(year)));
  return h(
    ".card.lanes",
    LIFE.map(lane),
    h(
      ".lane",
      { "aria-hidden": "true" },
      h("span"),
      h(".track.axis", axis, h("span", { "--from": NOW_AT }, "now")),
    ),
  );
}

/** Open a fact in the timeline, or on a page of its own if it is not shown there. */
function reveal(fact) {
  const details = document.getElementById(fact.id)?.firstElementChild;
  if (!details) return location.assign(href("profile", { id: fact.id }));
  details.open = true;
  details.firstElementChild.focus({ preventScroll: true });
  details.scrollIntoView({ block: "center" });
}

function filters(route, facts, slots) {
  const present = Object.entries(slots)
    .map(([slot, label]) => [slot, label, facts.filter((fact) => fact.slot === slot).length])
    .filter(([, , count]) => count > 0);
  return choices("chips", "Kind of fact", route, "slot", [["", "All", facts.length], ...present]);
}

function drawTimeline(facts, slots, slot) {
  const order = Object.keys(slots);
  const shown = facts
    .filter((fact) => !slot || fact.slot === slot)
    .sort(
      (a, b) =>
        b.valid_from.localeCompare(a.valid_from) || order.indexOf(a.slot) - order.indexOf(b.slot),
    );
  const year = (fact) => fact.valid_from.slice(0, 4);
  const entry = (fact) =>
    h(
      "li.fact",
      { id: fact.id, "data-status": fact.status },
      opening(
        fact,
        "timeline",
        h("span.eyebrow", slots[fact.slot]),
        h("span.value", fact.value, doubts(fact), h("small.quiet", trust(fact).join(", "))),
        h("span.quiet", period(fact)),
        icon("chevron"),
      ),
    );
  const draw = grouping(year, (fact) => h(".year", h("h3", year(fact)), h("ul")), entry);
  return paged(
    h("div"),
    partOf(shown),
    draw,
    h("p.quiet", "There is no fact of this kind."),
    TIMELINE_PART,
  );
}
