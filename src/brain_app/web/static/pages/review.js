// The questions that matter most, each with the verbs and picks that the server gives it.

import { answer } from "../answering.js";
import { get, href } from "../api.js";
import { h, icon, toast } from "../dom.js";
import { badge, button, disclosure, empty, heading, time } from "../parts.js";
import { quoteAddress, quotesFor } from "../quotes.js";
import { day } from "../words.js";

const KINDS = {
  basic: ["hint", "About you"],
  proposal: ["hint", "Suggestion"],
  contradiction: ["contested", "Contradiction"],
  stale: ["stale", "Stale fact"],
  candidate: ["hint", "Needs one more source"],
  missing: ["plain", "Missing post"],
  edit: ["plain", "Your edit"],
};
const ELSE = "something-else";

export async function review(route) {
  const { questions } = await get("profile");
  const done = empty(
    "review",
    "Nothing to review",
    "No fact is in doubt. Questions appear here when the evidence moves.",
  );
  return [reviewHeading(route), questions.length ? h("ul.stack", questions.map(card)) : done];
}

export function reviewHeading({ page }) {
  const tab = (name, label) =>
    h("a", { href: href(name), "aria-current": name === page && "true", "data-focus": name }, label);
  const tabs = [tab("review", "Questions"), tab("answers", "Your answers")];
  return [
    heading("Review", "You have the last word. Your answers survive every rebuild."),
    h(".toolbar", h("nav.tabs", { "aria-label": "Review" }, tabs)),
  ];
}

const quoted = (row) => [
  `“${row.quote}” `,
  row.document_id ? h("a", { href: quoteAddress(row) }, day(row.quoted_on)) : day(row.quoted_on),
];

function card(question, position) {
  const boxes = question.picks.map((pick, at) =>
    h("input", {
      type: "checkbox",
      value: pick.id,
      checked: question.kind === "basic" && at === 0 && pick.is_believed,
      "data-focus": `${question.id} ${pick.id}`,
    }),
  );
  const own = h("input.input", {
    type: "text",
    placeholder: question.kind === "basic" && !boxes.length ? "Your answer" : "Something else",
    "aria-label": `Your own answer to: ${question.text}`,
    "data-focus": `${question.id} own`,
    onkeydown: (event) => event.key === "Enter" && !event.isComposing && save.click(),
  });

  async function give(verb) {
    const picked = boxes.filter((box) => box.checked).map((box) => box.value);
    if (verb === ELSE && !own.value.trim()) return own.focus();
    const isOfPicks = boxes.length && verb !== ELSE && verb !== "none";
    if (isOfPicks && !picked.length) return toast("Tick one or more first.");
    const values = verb === ELSE ? [own.value] : isOfPicks ? picked : [];
    if (!(await answer(question.id, verb, values))) return;
    // The next card takes the focus, not its button, so that a second Enter answers nothing unread.
    const cards = [...document.querySelectorAll(".question")];
    (cards[position] ?? cards.at(-1))?.focus();
  }

  const choice = ([verb, label]) =>
    button(label, () => give(verb), {
      key: `${question.id} ${verb}`,
      "aria-describedby": `question-${position}`,
    });
  const save = choice([ELSE, "Save"]);
  const pick = (one, at) =>
    h(
      "label.pick",
      boxes[at],
      h(
        "span",
        h("strong", one.value),
        h("span.quiet", ` ${one.note}`),
        one.quote && h("small.quiet", quoted(one)),
      ),
    );
  const verbs = Object.entries(question.verbs).filter(([verb]) => verb !== ELSE);
  const tone = question.kind === "contradiction" ? "bad" : "plain";
  return h(
    "li.card.question",
    { tabindex: -1, id: question.id },
    h(
      ".row",
      badge(...(KINDS[question.kind] ?? [question.kind])),
      question.seen && time(question.seen, "seen "),
    ),
    h("h2.title", { id: `question-${position}` }, question.text),
    question.quote && h(".quote", { "data-tone": tone }, h("blockquote", quoted(question))),
    question.picks.map(pick),
    ["contradiction", "stale", "candidate"].includes(question.kind) &&
      disclosure(question.id, h("summary", icon("chevron"), "Evidence"), () =>
        quotesFor(question.id),
      ),
    h(".actions", verbs.map(choice)),
    ELSE in question.verbs && h(".actions", own, save),
  );
}
