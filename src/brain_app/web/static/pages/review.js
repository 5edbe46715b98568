// The questions that matter most, each with the verbs and picks that the server gives it.

import { get, post } from "../api.js";
import { fill, h, icon, toast } from "../dom.js";
import { badge, empty, heading, time } from "../parts.js";
import { withQuotes } from "../quotes.js";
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

export async function review({ setCount }) {
  const queue = h("div", { tabindex: -1 });
  const last = h(".actions.last-answer");
  let isBusy = false;

  // One answer can settle other questions, so the queue is read again after each.
  async function load() {
    const { questions } = await get("profile");
    const done = empty(
      "review",
      "Nothing to review",
      "No fact is in doubt. Questions appear here when the evidence moves.",
    );
    fill(queue, questions.length ? h("ul.stack", questions.map(card)) : done);
  }

  /** Make a change, which gives what to say of it, or nothing if it was called off. */
  async function change(position, make) {
    if (isBusy) return;
    isBusy = true;
    try {
      const said = await make();
      if (said) {
        await load();
        toast(said);
        // The card takes the focus, not its button, so that a second Enter answers nothing unread.
        const cards = [...queue.querySelectorAll(".question")];
        (cards[position] ?? cards.at(-1) ?? queue).focus();
      }
    } catch (error) {
      toast(error.message);
    }
    isBusy = false;
  }

  async function answer(question, verb, values) {
    const query = new URLSearchParams([["verb", verb], ...values.map((one) => ["value", one])]);
    const path = `review/${encodeURIComponent(question.id)}/answer?${query}`;
    const { side_effects: effects } = await post(`${path}&dry_run=true`);
    const warning = effects.map((one) => `This also ${one.text}`).join("\n");
    if (warning && !confirm(warning)) return null;
    const outcome = await post(path);
    const said = outcome.said.join(". ");
    const takeBack = async () => {
      await post(`answers/${outcome.id}/undo`);
      fill(last);
      return `Taken back. ${said}`;
    };
    const undo = h("button.button", { type: "button", onclick: () => change(0, takeBack) }, "Undo");
    fill(last, [undo, h("p.quiet", said)]);
    return said;
  }

  function card(question, position) {
    const boxes = question.picks.map((pick, at) =>
      h("input", {
        type: "checkbox",
        value: pick.id,
        checked: question.kind === "basic" && at === 0 && pick.is_believed,
      }),
    );
    const own = h("input.own-answer", {
      type: "text",
      placeholder: question.kind === "basic" && !boxes.length ? "Your answer" : "Something else",
      "aria-label": `Your own answer to: ${question.text}`,
      onkeydown: (event) => event.key === "Enter" && !event.isComposing && give(ELSE),
    });

    function give(verb) {
      const picked = boxes.filter((box) => box.checked).map((box) => box.value);
      if (verb === ELSE && !own.value.trim()) return own.focus();
      const isOfPicks = boxes.length && verb !== ELSE && verb !== "none";
      if (isOfPicks && !picked.length) return toast("Tick one or more first.");
      const values = verb === ELSE ? [own.value] : isOfPicks ? picked : [];
      return change(position, () => answer(question, verb, values));
    }

    const button = (verb, label) =>
      h(
        "button.button",
        {
          type: "button",
          "aria-describedby": `question-${position}`,
          onclick: (event) => event.detail < 2 && give(verb),
        },
        label,
      );
    const quoted = (row) => row.quote && `“${row.quote}” ${day(row.quoted_on)}`;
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
      { tabindex: -1 },
      h(
        ".row",
        badge(...(KINDS[question.kind] ?? [question.kind])),
        question.seen && time(question.seen, "seen "),
      ),
      h("h2.title", { id: `question-${position}` }, question.text),
      question.quote && h(".quote", { "data-tone": tone }, h("blockquote", quoted(question))),
      question.picks.map(pick),
      ["contradiction", "stale", "candidate"].includes(question.kind) &&
        withQuotes(question.id, h("summary", icon("chevron"), "Evidence")),
      h(
        ".actions",
        verbs.map(([verb, label]) => button(verb, label)),
      ),
      ELSE in question.verbs && h(".actions", own, button(ELSE, "Save")),
    );
  }

  await load();
  return [
    heading("Review", "You have the last word. Your answers survive every rebuild."),
    last,
    queue,
  ];
}
