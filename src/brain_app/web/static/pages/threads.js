// Threads with their lint and intent badges, and one thread with its bulletins and lint findings.

import { get, href } from "../api.js";
import { fill, h, icon } from "../dom.js";
import {
  avatar,
  back,
  badge,
  choices,
  empty,
  heading,
  meta,
  paged,
  partOf,
  section,
  time,
} from "../parts.js";
import { asked, filtered, nothing } from "../team/filters.js";
import { bulletin, bulletinList, intent, lintBadge, threadAddress } from "../team/parts.js";

const LATEST = 5;

export async function threads(route) {
  const { name } = route.query;
  const { rules } = route.overview;
  const [all, latest] = await Promise.all([
    get("threads"),
    name || get("bulletins", { limit: LATEST }),
  ]);
  if (name)
    return one(
      route,
      all.find((thread) => thread.name.toLowerCase() === name.toLowerCase()),
    );
  const lead = "Each agent’s line of work, with its intents and the last day’s lint.";
  const advice = ["An agent starts one with ", h("code", "brain team join NAME"), "."];
  return [
    heading("Threads", lead),
    await paged(
      h("ul.cards"),
      partOf(all),
      (rows) => rows.map((thread) => card(thread, rules)),
      empty("threads", "No threads yet", advice),
    ),
    latest.length > 0 &&
      section(
        "The latest bulletins",
        h(
          "ul.card.lines",
          latest.map((row) => bulletin(row, rules)),
        ),
        h("p.all", h("a", { href: href("bulletins") }, "Search all bulletins")),
      ),
  ];
}

const card = (thread, rules) =>
  h(
    "li.card.thread",
    h(
      ".who",
      avatar(thread.name),
      h(
        ".grow",
        h("h2.title", h("a", { href: threadAddress(thread.name) }, thread.name)),
        h("p.quiet", thread.scope),
      ),
    ),
    standing(thread, rules),
  );

function standing(thread, rules) {
  const lint = thread.lint.map((found) => lintBadge(thread.name, found, rules));
  return [
    thread.intents.map((held) => intent(held)),
    h(".badges", lint.length ? lint : badge("fixed", icon("check"), "Lint clean")),
    meta(
      time(thread.active_at, "active "),
      thread.shipped_at ? time(thread.shipped_at, "shipped ") : "nothing shipped",
    ),
  ];
}

async function one(route, thread) {
  const way = back(href("threads"), "Threads");
  if (!thread) return [way, heading("There is no such thread", route.query.name)];
  const { name } = thread;
  const isLint = route.query.view === "lint";
  const elsewhere = ["opinions", "audits", "plans", "inbox"].map((page) =>
    h("a", { href: href(page, { agent: name }) }, page === "inbox" ? "messages" : page),
  );
  const about = h(".card.thread.whole", standing(thread, route.overview.rules));
  const views = [
    ["", "Bulletins"],
    ["lint", "Lint findings"],
  ];
  const options = isLint
    ? { without: ["agent", "scope"] }
    : { without: ["agent"], search: "Search its bulletins" };
  return [
    way,
    h("header.heading", h("h1", name), meta(`Works in ${thread.scope}`, ...elsewhere)),
    about,
    h(
      ".toolbar",
      choices(
        "tabs",
        "Show",
        { page: "threads", query: { name, view: route.query.view } },
        "view",
        views,
      ),
    ),
    await filtered(route, options, async (now) => {
      if (now.overview !== route.overview) {
        const changed = (await get("threads")).find((other) => other.name === name);
        fill(about, standing(changed, now.overview.rules));
      }
      return (isLint ? findings : bulletinsOf)(now, name);
    }),
  ];
}

function bulletinsOf(route, thread) {
  const none = nothing(route, empty("flag", "No bulletins", "This agent has posted none."));
  return bulletinList({ ...asked(route.query), thread }, route.overview.rules, none);
}

async function findings(route, thread) {
  const { rule, since, until } = route.query;
  const { rules } = route.overview;
  const none = nothing(route, empty("check", "Lint clean", "Lint has found nothing here."), [
    "rule",
  ]);
  return [
    rule &&
      h(
        ".toolbar",
        choices("chips", "Lint rule", route, "rule", [
          ["", "Any rule"],
          [rule, rules[rule]?.title ?? rule],
        ]),
      ),
    await paged(
      h("ul.stack"),
      (part) => get("lint", { thread, rule, since, until, ...part }),
      (rows) => rows.map((row) => finding(row, rules[row.rule])),
      none,
    ),
  ];
}

const finding = (found, rule) =>
  h(
    "li.card.message",
    h(
      ".row",
      badge(found.is_withdrawn ? "plain" : found.severity, rule.title),
      meta(
        time(found.at),
        found.bulletin_id,
        found.severity === "block" && "refused",
        found.is_withdrawn && "withdrawn",
      ),
    ),
    h("p.strong", found.message),
    found.excerpt && h("p.aside", found.excerpt),
    !found.is_withdrawn && h("p.advice", h("span.eyebrow", "Recommended"), rule.recommendation),
  );
