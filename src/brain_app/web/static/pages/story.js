// A year in review, or every year. Each line leads to the post that it comes from.

import { get, href } from "../api.js";
import { h } from "../dom.js";
import { choices, empty, meta, section } from "../parts.js";
import { cited, lookingBack, postLink } from "../studio/items.js";
import { quoteAddress } from "../quotes.js";
import { counted, day, month } from "../words.js";

const SECTIONS = {
  "Work and places": ["job", "move", "study"],
  Made: ["made"],
  Taught: ["taught"],
  "Other news, as you told it": ["news"],
};
const IN_A_SUMMARY = 4;
const NO_FIGURES = "No imported figures show a post that did better than usual. ";
const stories = (count) => counted(count, "post");
const when = ({ when: text }) => (/^\d{4}-\d\d-\d\d$/.test(text) ? day(text) : /^\d{4}-\d\d$/.test(text) ? month(text) : text);

export async function story(route) {
  const top = lookingBack(route, "Jobs, moves, work and subjects, year by year. Every line has its source.");
  const { years = [], until } = await get("story").catch((error) => {
    if (error.status !== 422) throw error;
    return {};
  });
  if (!years.length)
    return [top, empty("reports", "No story yet", h("a", { href: href("sources") }, "Import your posts"))];
  const newest = years.toReversed();
  const wanted = route.query.year;
  const chosen = newest.find((one) => String(one.year) === wanted) ?? newest.find((one) => one.stories) ?? newest[0];
  const options = [["all", "Every year"], ...newest.map(({ year }) => [String(year), String(year)])];
  const query = { year: wanted === "all" ? wanted : String(chosen.year) };
  return [
    top,
    h(".toolbar", choices("chips", "Years", { ...route, query }, "year", options)),
    wanted === "all"
      ? newest.map(summary)
      : review(chosen, years.find((one) => one.year === chosen.year - 1), until),
  ];
}

function summary({ year, events, stories: count, pillars }) {
  const isMajor = (event) => SECTIONS["Work and places"].includes(event.kind);
  const left = events.filter((one) => !isMajor(one)).slice(IN_A_SUMMARY);
  const event = (one) => {
    const words = one.text || `“${one.quote}”`;
    return h("li", h("p", words), meta(when(one), one.document_id ? h("a", { href: quoteAddress(one) }, "Source") : one.title));
  };
  const link = h("a", { href: href("story", { year }) }, year);
  return h(
    "section.period",
    h("h2.title", link),
    h(
      "ul.stack",
      events.filter((one) => !left.includes(one)).map(event),
      h("li", meta(count > 0 && `${stories(count)} published`, ...pillars.map((one) => `${one.stories} on ${one.pillar}`), left.length > 0 && counted(left.length, "more event"))),
    ),
  );
}

function review({ year, events, stories: count, pillars, views, best }, before, until) {
  const event = (one) =>
    h(
      "li.card",
      one.text && h("h3.title", one.text),
      one.when !== one.date && h("p.quiet", when(one)),
      one.document_id ? cited(one) : h("p.quiet", `From ${one.title}`),
    );
  const pillar = (one) =>
    h(
      "li.card",
      h("h3.title", one.pillar),
      h(".share", { "--share": one.stories / count }),
      h("p.quiet", `${stories(one.stories)}, such as `, postLink(one.example)),
    );
  const standout = (one) =>
    h(
      "li.card",
      h("h3.title", postLink(one)),
      meta(`${one.value.toLocaleString("en")} ${one.measure}`, `${one.times_usual.toFixed(1)} times the usual`, day(one.date)),
    );
  const figures = h("a", { href: href("sources") }, "Import your analytics");
  const part = (title, rows, draw) => rows.length > 0 && section(title, h("ul.cards.wide", rows.map(draw)));
  return [
    h(
      "p.title",
      count ? `In ${year} you published ${stories(count)}` : `No post of ${year} has been imported`,
      count && before?.stories ? `, after ${before.stories.toLocaleString("en")} the year before.` : ".",
    ),
    until?.slice(0, 4) <= year && h("p.quiet", `Your newest post is from ${day(until)}.`),
    Object.entries(SECTIONS).map(([title, kinds]) => part(title, events.filter((one) => kinds.includes(one.kind)), event)),
    part("Written about", pillars, pillar),
    part("Said", views, (one) => h("li.card", cited(one))),
    part("Did best", best, standout) || (count > 0 && section("Did best", h("p.quiet", NO_FIGURES, figures))),
  ];
}
