// The pieces that the team's pages share.

import { get, href } from "../api.js";
import { h, icon } from "../dom.js";
import { avatar, badge, meta, paged, time } from "../parts.js";
import { written } from "./written.js";

export const threadAddress = (name, more) => href("threads", { name, ...more });

/** An agent, as a link to its thread. */
export const agent = (name) =>
  h("span.person", avatar(name), h("a", { href: threadAddress(name) }, h("bdi", name)));

/** A link to what lint has found of one rule in one thread. */
export const lintBadge = (name, { rule, severity, count }, rules) =>
  h(
    "a",
    { href: threadAddress(name, { view: "lint", rule }) },
    badge(severity, rules[rule]?.title ?? rule, count > 1 && ` ×${count}`),
  );

export const intent = (one, ...about) =>
  h(
    ".aside",
    one.is_colliding
      ? h(
          "a",
          { href: href("inbox", { kind: "collision" }) },
          badge("collision", icon("alert"), `Collision in ${one.scope}`),
        )
      : badge("intent", `Intent in ${one.scope}`),
    written(one.text),
    one.paths.length > 0 &&
      h(
        "p.badges",
        one.paths.map((path) => h("code", path)),
      ),
    meta(...about, time(one.at)),
  );

export const bulletin = (one, rules) =>
  h(
    "li.bulletin",
    avatar(one.thread),
    h(
      ".grow",
      meta(
        h("a", { href: threadAddress(one.thread) }, h("strong", one.thread)),
        one.scope,
        time(one.at),
        one.id,
      ),
      written(one.text),
      one.problems.map((problem) =>
        h("p.flagged", lintBadge(one.thread, problem, rules), " ", problem.message),
      ),
    ),
    one.kind === "intent" && badge("intent"),
  );

export const bulletinList = (filters, rules, whenEmpty) =>
  paged(
    h("ul.card.lines"),
    (part) => get("bulletins", { ...filters, ...part }),
    (rows) => rows.map((one) => bulletin(one, rules)),
    whenEmpty,
  );
