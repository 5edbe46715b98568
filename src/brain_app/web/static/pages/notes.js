// Searching notes and published writing, and reading one.

import { get, href } from "../api.js";
import { add, fill, h, icon } from "../dom.js";
import { prose, splitTitle } from "../markdown.js";
import { back, badge, empty, heading, meta, outside, section } from "../parts.js";
import { counted, day } from "../words.js";

const NEWEST = { wiki: "Notes", raw: "Captures", published: "Published" };
const MARKUP = /\*\*|\[\[|\]\]|`|(?:^| )#{1,6}(?= )/g;
const TYPING_PAUSE = 120;

export async function notes({ query }) {
  if (query.name) return note(await get("note", { name: query.name }));
  const results = h("div");
  const status = h("p.quiet", { role: "status" });
  const box = h("input", {
    type: "search",
    value: query.q,
    placeholder: "Search your notes and posts",
    "aria-label": "Search",
    "data-autofocus": "focus" in query,
    autocomplete: "off",
    maxlength: 2000,
  });
  let timer;

  async function update() {
    const words = box.value.trim();
    const [count, drawn] = await (words ? found(words) : newest()).catch((error) => [
      "",
      empty("alert", "Cannot search", error.message),
    ]);
    if (words !== box.value.trim()) return;
    if (box.isConnected && location.hash.startsWith("#/notes"))
      history.replaceState(history.state, "", href("notes", { q: words }));
    status.textContent = count;
    fill(results, drawn);
  }

  function schedule(event) {
    event.preventDefault();
    clearTimeout(timer);
    timer = setTimeout(update, TYPING_PAUSE);
  }

  await update();
  return [
    heading("Notes", "Everything you have written down, and everything you have published."),
    h(
      "form.search",
      { role: "search", onsubmit: schedule, oninput: schedule },
      icon("notes"),
      box,
      h("kbd", { "aria-hidden": "true" }, "/"),
    ),
    status,
    results,
  ];
}

async function found(words) {
  const hits = await get("search", { query: words });
  if (!hits.length)
    return [
      "",
      empty("notes", "Nothing found", "Search matches words, so try another for the same thing."),
    ];
  return [`The best ${counted(hits.length, "match", "matches")}`, list(hits, words)];
}

async function newest() {
  const groups = await Promise.all(
    Object.entries(NEWEST).map(async ([place, title]) => {
      const hits = await get("search", { place, limit: 8 });
      return hits.length > 0 && section(title, list(hits, ""));
    }),
  );
  return [
    "",
    groups.some(Boolean)
      ? groups
      : empty("notes", "No notes yet", "Save a thought with ", h("code", "brain capture"), "."),
  ];
}

const list = (hits, words) =>
  h(
    "ul.card.lines.hits",
    hits.map((hit) =>
      h(
        "li",
        h(
          ".grow",
          h(
            "h3",
            h("a.cover", { href: href("notes", { name: hit.path }) }, marked(hit.title, words)),
          ),
          hit.snippet !== hit.title && h("p.clamp", marked(hit.snippet.replace(MARKUP, ""), words)),
          meta(
            hit.place,
            hit.date && day(hit.date),
            hit.provenance === "ai-draft" && badge("warning", "AI draft"),
          ),
        ),
      ),
    ),
  );

function marked(text, words) {
  const starts = (words.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu) ?? []).map((word) =>
    word.replace(/(?<=...)s$/, ""),
  );
  const isHit = (piece) => starts.some((start) => piece.toLowerCase().startsWith(start));
  return text.split(/([\p{L}\p{N}]+)/u).map((piece) => (isHit(piece) ? h("mark", piece) : piece));
}

function note(one) {
  const [title, tree] = splitTitle(one.tree);
  const open = (name) => href("notes", { name });
  const locate = (target) => {
    const path = one.links.find((link) => link.target === target)?.path;
    return path && open(path);
  };
  const backlinks = one.backlinks.map(({ path, title: name }) =>
    h("li", h("a", { href: open(path) }, name || path)),
  );
  return [
    back(href("notes"), "Notes"),
    add(
      heading(title || one.title || "Post"),
      meta(
        one.document_id ? outside(one.url, "Published") : one.path,
        one.date && day(one.date),
        ...one.tags.map((tag) => `#${tag}`),
        one.provenance === "ai-draft" && badge("warning", "AI draft"),
      ),
    ),
    h(one.document_id ? ".post" : "div", prose(tree, locate)),
    backlinks.length > 0 && section("Linked from", h("ul.card.lines", backlinks)),
  ];
}
