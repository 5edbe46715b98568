// The evidence behind a fact or a question, fetched when it is first opened.

import { get, href } from "./api.js";
import { h } from "./dom.js";
import { badge, meta, outside, paged, partOf } from "./parts.js";
import { capital, day } from "./words.js";

const RELATIONS = { ends: ["plain", "Ends it"], opposes: ["contested", "Against"] };
const SHOWN_AT_FIRST = 8;

/** The newest first. */
export function quotes(id, evidence) {
  const none = h("p.quiet", "There is no quote for this.");
  const newest = partOf([...evidence].reverse());
  return paged(h("ul"), newest, (rows) => rows.map(quote), none, SHOWN_AT_FIRST, id);
}

export async function quotesFor(id) {
  const { evidence } = await get(`why/${encodeURIComponent(id)}`);
  return h(".quotes", await quotes(id, evidence));
}

/** The address of a post, with a quote in it marked. */
export const quoteAddress = (row) => href("notes", { name: row.document_id, quote: row.quote });

function quote(one) {
  const relation = RELATIONS[one.relation];
  const source = one.document_id
    ? h("a", { href: quoteAddress(one) }, one.title || "Read the post")
    : one.origin === "owner"
      ? "by you"
      : "in your profile export";
  return h(
    "li.quote",
    { "data-tone": one.relation === "opposes" ? "bad" : relation ? "plain" : "good" },
    h("blockquote", `“${one.quote}”`),
    meta(
      relation && badge(...relation),
      capital(one.strength),
      day(one.observed_at),
      source,
      one.url && outside(one.url, "Original"),
    ),
  );
}
