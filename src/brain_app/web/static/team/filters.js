// Search, and filters by scope, agent and date, for any list of team memory.

import { get, href } from "../api.js";
import { h } from "../dom.js";
import { empty, field } from "../parts.js";
import { results, searchBox } from "../results.js";

const NAMES = ["q", "scope", "agent", "since", "until"];

/** The filters in an address, as the API names them. */
export const asked = ({ q, scope, agent, since, until }, agentAs = "thread") => ({
  search: q,
  scope,
  [agentAs]: agent,
  since,
  until,
});

/** What a list shows when it is empty: `otherwise`, unless a filter, or one of `more`, is set. */
export function nothing({ page, query }, otherwise, more = []) {
  const names = [...NAMES, ...more];
  if (!names.some((name) => query[name])) return otherwise;
  const rest = Object.entries(query).filter(([name]) => !names.includes(name));
  const clear = h("a", { href: href(page, Object.fromEntries(rest)) }, "Clear the filters");
  return empty("notes", "None like that", "Nothing matches. ", clear, ".");
}

/** `search` is the search box's label, if there is one. `without` names filters to leave out. */
export async function filtered(route, { search, without = [] }, draw) {
  const { query } = route;
  const { scopes, threads } = await get("facets");
  if (!threads.length) return draw(route, () => {});
  const controls = {
    scope: field("Scope", select("scope", query.scope, "Any scope", scopes)),
    agent: field("Agent", select("agent", query.agent, "Any agent", threads)),
    since: field("From", date("since", query.since)),
    until: field("To", date("until", query.until)),
  };
  const shown = Object.keys(controls).filter((name) => !without.includes(name));
  const form = [
    search && searchBox("q", query.q, search),
    h(
      ".filters",
      shown.map((name) => controls[name]),
    ),
  ];
  return results(route, form, draw);
}

const date = (name, value) =>
  h("input", { type: "date", name, value, max: "9999-12-31", "data-focus": name });

/** An address may name a value in another case, or one that is not in use. */
function select(name, chosen, any, values) {
  const isChosen = (value) => value.toLowerCase() === chosen?.toLowerCase();
  const all = chosen && !values.some(isChosen) ? [chosen, ...values] : values;
  return h(
    "select",
    { name, "data-focus": name },
    h("option", { value: "" }, any),
    all.map((value) => h("option", { value, selected: isChosen(value) }, value)),
  );
}
