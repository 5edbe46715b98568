// What to write next: suggestions to keep or dismiss, and the ideas that were kept.

import { get, href, post } from "../api.js";
import { h, icon } from "../dom.js";
import { button, empty, paged, partOf, section } from "../parts.js";
import * as studio from "../studio/items.js";
import { capital, day } from "../words.js";

const { change, drop, editorAddress, rowButton, rowLink } = studio;
const [AT_FIRST, MOST] = [6, 198];
const KINDS = {
  series: "An unfinished series",
  update: "Advice to bring up to date",
  lookback: "Then and now",
  promise: "You promised this",
  goal: "A goal you set",
  change: "A change of mind",
  revisit: "Worth another look",
  draft: "A waiting draft",
  pillar: "A quiet pillar",
  comment: "From a comment",
  note: "From a note",
  specific: "A specific to tell",
  guide: "A guide to your posts",
  view: "An old opinion",
};

export async function ideas(route) {
  const limit = Math.min(Number(route.query.limit) || AT_FIRST, MOST);
  const [offered, kept, written, queue] = await Promise.all([
    get("studio/suggestions", { limit: limit + 1 }),
    studio.store("idea"),
    studio.store("draft"),
    studio.store("queue"),
  ]);
  async function add() {
    const fields = [["What is it about?", studio.input("text", "", { required: true })]];
    if (await studio.askFor("A new idea", fields, "Add", (body) => post("studio/ideas", body)))
      await route.refresh();
  }
  function showMore() {
    route.setQuery({ limit: limit + AT_FIRST });
    return route.refresh();
  }
  const advice = ["Suggestions come from loose ends in your posts. ", h("a", { href: href("sources") }, "Import more")];
  return [
    studio.headed(
      "Ideas",
      "What to write next, each with its reason in your own posts.",
      button([icon("plus"), "New idea"], add, { key: "add", style: "primary" }),
    ),
    section(
      "Suggested",
      offered.length
        ? h("ul.cards.wide.suggestions", offered.slice(0, limit).map((row) => suggestion(route, row)))
        : empty("ideas", "Nothing to suggest", advice),
      offered.length > limit && limit < MOST && button("Show more", showMore, { style: "more", key: "suggest" }),
    ),
    section(
      "Your ideas",
      await paged(
        studio.lines(),
        partOf(kept),
        (rows) => rows.map((row) => idea(route, row, written, queue)),
        h("p.quiet", "Keep a suggestion, or add an idea of your own."),
      ),
    ),
  ];
}

function suggestion(route, row) {
  const keep = () => post(`studio/suggestions/${row.id}/keep`);
  async function write() {
    const isDraft = row.about_id?.startsWith("draft_");
    if (!isDraft) await keep();
    location.hash = editorAddress({ id: isDraft ? row.about_id : row.id });
  }
  return h(
    "li.card",
    h("p.eyebrow", KINDS[row.kind] ?? capital(row.kind)),
    h("h3.title", { dir: "auto" }, row.text),
    h("p", row.reason),
    row.sources.map((source) => studio.cited(source)),
    row.kind === "note" && h("a", { href: href("notes", { name: row.path }) }, "Read the note"),
    h(
      ".actions",
      rowButton("Keep", row, () => change(route, keep, "Kept under Your ideas."), "primary"),
      rowButton("Write it", row, write),
      rowButton("Dismiss", row, () => drop(route, row, "Dismissed. It will not come back.")),
    ),
  );
}

function idea(route, row, written, queue) {
  const draft = written.find((one) => one.path && one.sources.includes(row.id));
  const entry = studio.entryOf(queue, row) ?? (draft && studio.entryOf(queue, draft));
  const isPlan = row.form === "plan";
  return studio.line(
    row.text,
    [isPlan && "A plan", day(row.dated), row.note, studio.dueBadge(entry), studio.byAgent(row)],
    rowLink(draft ? "Open draft" : "Write", row, editorAddress(draft ?? row)),
    !isPlan && studio.queueButton(route, draft && entry?.sources[0] !== row.id ? draft : row, entry),
    rowButton("Drop", row, () => drop(route, row, "Dropped.")),
  );
}
