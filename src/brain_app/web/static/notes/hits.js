// Lists of notes, posts, decisions and opinions.

import { href } from "../api.js";
import { h } from "../dom.js";
import { badge, meta } from "../parts.js";
import { capital, day } from "../words.js";

const MARKUP = /\*\*|!?\[\[(?:[^[\]|]*\|)?|\]\]|`|(?:^| )#{1,6}(?= )/g;
const PLACES = {
  wiki: "Wiki",
  raw: "Captures",
  drafts: "Drafts",
  published: "Published",
  project: "Project decisions",
  team: "Team opinions",
};

export const placeName = (name) => (Object.hasOwn(PLACES, name) ? PLACES[name] : name);

export const noteAddress = (path, at) =>
  path.startsWith("team:")
    ? href("opinions", { id: path.slice("team:".length) })
    : href("notes", { name: path, at });

export const tagAddress = (tag) => href("notes", { tag });

/** The folders on the way to a note, as links. */
export const trail = (steps) =>
  steps.map(({ name, folder }, at) => [
    at > 0 && " / ",
    h("a", { href: href("notes", { folder }) }, at ? name : placeName(name)),
  ]);

export const marksOf = (one) => [
  one.kind && badge("plain", capital(one.kind)),
  one.provenance === "ai-draft" && one.place !== "team" && badge("warning", "AI draft"),
  one.superseded_by && badge("plain", "Superseded"),
  one.newer && badge("stale", "May be outdated"),
  one.is_retired && badge("plain", "Retired"),
  one.conflict_copy_of && badge("warning", "Conflict copy"),
];

export const hitList = () => h("ul.card.lines.hits");

export function hit(one, words = "") {
  const snippet = one.snippet.replace(MARKUP, "");
  return h(
    "li",
    h(
      ".grow",
      h(
        "p.title",
        h("a.cover", { href: noteAddress(one.path) }, marked(one.title || one.path, words)),
      ),
      snippet !== one.title && h("p.clamp", marked(snippet, words)),
      (one.later ?? []).map(({ text }) => h("p.quiet", `Newer, and maybe on this subject: ${text}`)),
      meta(placeName(one.place), one.date && day(one.date), ...marksOf(one)),
    ),
  );
}

function marked(text, words) {
  const starts = (words.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu) ?? []).map((word) =>
    word.replace(/(...)s$/, "$1"),
  );
  const isHit = (piece) => starts.some((start) => piece.toLowerCase().startsWith(start));
  return text.split(/([\p{L}\p{N}]+)/u).map((piece) => (isHit(piece) ? h("mark", piece) : piece));
}
