// Audits with their findings, open ones first.

import { get, href } from "../api.js";
import { h } from "../dom.js";
import {
  back,
  badge,
  choices,
  empty,
  heading,
  meta,
  paged,
  reference,
  references,
  time,
} from "../parts.js";
import { asked, filtered, nothing } from "../team/filters.js";
import { agent } from "../team/parts.js";
import { written } from "../team/written.js";
import { capital, day } from "../words.js";

const STATUSES = [
  ["", "Standing"],
  ...["open", "in_progress", "closed", "expired", "superseded", "all"].map((s) => [s, capital(s)]),
];

export async function audits(route) {
  const { id } = route.query;
  if (id) {
    const audit = await get(`audits/${encodeURIComponent(id)}`);
    return [back(href("audits"), "Audits"), heading("Audit"), h("ul.stack", card(audit))];
  }
  return [
    heading("Audits", "What has been checked already, so that nobody checks it twice."),
    await filtered(route, { search: "Search the audits" }, list),
  ];
}

async function list(route) {
  const advice = ["An agent records one with ", h("code", "brain team audit add"), "."];
  return [
    h(".toolbar", choices("chips", "Status", route, "status", STATUSES)),
    await paged(
      h("ul.stack"),
      (part) => get("audits", { ...asked(route.query), status: route.query.status, ...part }),
      (rows) => rows.map(card),
      nothing(route, empty("audits", "No audit stands", advice), ["status"]),
    ),
  ];
}

function card(audit) {
  return h(
    "li.card",
    h(
      ".row",
      h("p.eyebrow", audit.type),
      h("span.badges", audit.freshness === "stale" && badge("stale"), badge(audit.status)),
    ),
    h("h2.title", audit.target),
    written(audit.summary),
    audit.findings.length > 0 &&
      h("ol.lines", { "aria-label": "Findings" }, audit.findings.map(finding)),
    audit.parked.length > 0 &&
      h(
        ".aside",
        h("h3.eyebrow", "Parked"),
        h(
          "ul",
          audit.parked.map((item) => h("li", written(item))),
        ),
      ),
    audit.artifact && references([audit.artifact]),
    meta(
      reference(audit.id),
      audit.scope,
      audit.auditor.toLowerCase() !== audit.owner.toLowerCase() && [
        "audited by ",
        h("bdi", audit.auditor),
      ],
      ["recorded by\u00a0", agent(audit.owner), time(audit.created_at, "\u00a0")],
      audit.closed_at && h("time", { datetime: audit.closed_at }, `closed ${day(audit.closed_at)}`),
      !audit.superseded_by &&
        time(audit.expires_at, audit.freshness === "expired" ? "expired " : "expires "),
      audit.supersedes && ["supersedes ", reference(audit.supersedes)],
      audit.superseded_by && ["superseded by ", reference(audit.superseded_by)],
    ),
  );
}

const finding = (one) =>
  h(
    "li.finding",
    h("span.severity", { "data-level": one.severity }, capital(one.severity)),
    h(
      ".grow",
      written(one.title),
      one.detail && written(one.detail, ".quiet"),
      references(one.evidence),
      one.fixed_by && meta(["fixed by\u00a0", agent(one.fixed_by)]),
    ),
    one.is_unconfirmed ? badge("warning", "Fix unconfirmed") : badge(one.status),
  );
