// Plans with their steps and active intents.

import { get, href } from "../api.js";
import { h, icon } from "../dom.js";
import { back, badge, empty, heading, meta, paged, reference, references, time } from "../parts.js";
import { asked, filtered, nothing } from "../team/filters.js";
import { agent, intent } from "../team/parts.js";

export async function plans(route) {
  const { id } = route.query;
  if (id) {
    const plan = await get(`plans/${encodeURIComponent(id)}`);
    return [back(href("plans"), "Plans"), heading("Plan"), h("ul.stack", card(plan))];
  }
  return [
    heading("Plans", "What each thread means to ship, and who is working there now."),
    await filtered(route, { without: ["since", "until"] }, list),
  ];
}

function list(route) {
  const { scope, thread } = asked(route.query);
  const advice = ["An agent uploads one with ", h("code", "brain team plan add"), "."];
  return paged(
    h("ul.cards.wide"),
    (part) => get("plans", { scope, thread, ...part }),
    (rows) => rows.map(card),
    nothing(route, empty("plans", "No plans yet", advice)),
  );
}

function card(plan) {
  const progress = `${plan.shipped} of ${plan.steps.length} shipped`;
  const targeting = plan.targeting.map((scope) => badge("plain", `Targets ${scope}`));
  return h(
    "li.card",
    h(
      ".row",
      h("p.eyebrow.grow", plan.scope),
      plan.is_colliding && badge("collision"),
      h("span.quiet", progress),
    ),
    h("h2.title", plan.title),
    h("progress", { max: plan.steps.length, value: plan.shipped, "aria-label": progress }),
    h("ol.steps", plan.steps.map(step)),
    plan.intents.map((one) => intent(one, agent(one.thread))),
    h(".badges", targeting.length ? targeting : badge("warning", "No targeting")),
    meta(agent(plan.thread), reference(plan.id), time(plan.updated_at, "moved ")),
  );
}

const step = (one) =>
  h(
    "li",
    h(
      "span.tick",
      { role: "img", "aria-label": one.shipped_at ? "Shipped" : "To do" },
      one.shipped_at && icon("check"),
    ),
    h(".grow", one.title, references(one.evidence)),
    one.shipped_at && time(one.shipped_at),
  );
