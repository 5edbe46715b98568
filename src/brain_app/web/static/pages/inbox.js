// What the system has told the threads, filtered by kind or by lint rule.

import { get } from "../api.js";
import { h } from "../dom.js";
import { badge, choices, empty, heading, meta, paged, person, reference, time } from "../parts.js";
import { capital } from "../words.js";

const KINDS = {
  approval: "Requests",
  alert: "Lint",
  collision: "Collisions",
  challenge: "Challenges",
  fyi: "FYIs",
};
const TITLES = { approval: "Request for approval", fyi: "FYI" };
const STAMPED = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ) (.*)/s;

export async function inbox({ page, query: { kind, rule }, overview: { rules } }) {
  const tally = await get("inbox/tally");
  const count = (test) => tally.filter(test).reduce((sum, row) => sum + row.count, 0);
  const kinds = Object.entries(KINDS).map(([name, label]) => [
    name,
    label,
    count((row) => row.kind === name),
  ]);
  const raised = Object.entries(rules)
    .map(([name, { title }]) => [name, title, count((row) => row.rule === name)])
    .filter(([name, , number]) => number > 0 || name === rule);
  const shownKind = rule ? "alert" : kind;
  const nothing = rule
    ? empty("inbox", "No alerts for this rule", "The scan raises them every five minutes.")
    : empty(
        "inbox",
        "Nothing here",
        "Alerts, collisions, challenges and FYIs arrive as your agents work.",
      );
  const draw = (rows) => rows.map((message) => card(message, rules));
  return [
    heading("Inbox", "What the checker has told your agents, with its evidence."),
    h(
      ".toolbar.column",
      choices("tabs", "Kind", { page, query: { kind: shownKind } }, "kind", [
        ["", "All", count(() => true)],
        ...kinds,
      ]),
      raised.length > 0 &&
        choices("chips", "Lint rule", { page, query: { rule } }, "rule", [
          ["", "Any rule"],
          ...raised,
        ]),
    ),
    await paged(
      h("ul.stack"),
      (part) => get("inbox", { kind: shownKind, rule, ...part }),
      draw,
      nothing,
    ),
  ];
}

function card(message, rules) {
  const rule = rules[message.rule];
  const about = message.kind !== "collision" && message.about_id;
  return h(
    "li.card.message",
    h(
      ".row",
      badge(
        message.status === "open" ? (rule?.severity ?? message.kind) : message.status,
        rule?.title ?? TITLES[message.kind] ?? capital(message.kind),
      ),
      meta(
        person(message.thread),
        time(message.at),
        message.read_at && "read",
        message.status !== "open" && message.status,
        about && reference(about),
      ),
    ),
    h("p.said.strong", message.text),
    message.evidence.length > 0 &&
      h("ul.aside.evidence", { "aria-label": "Evidence" }, message.evidence.map(evidence)),
    message.recommendation &&
      h("p.advice", h("span.eyebrow", "Recommended"), message.recommendation),
  );
}

function evidence(line) {
  const [, at, words] = STAMPED.exec(line) ?? [];
  return at && !Number.isNaN(Date.parse(at))
    ? h("li", h("span", words), time(at))
    : h("li", h("span", reference(line)));
}
