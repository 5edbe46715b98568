// The questions that matter most, each answered with confirm or reject.

import { get, post } from "../api.js";
import { fill, h, icon, toast } from "../dom.js";
import { badge, empty, heading, time } from "../parts.js";
import { withQuotes } from "../quotes.js";

const KINDS = {
  contradiction: ["contested", "Contradiction"],
  stale: ["stale", "Stale fact"],
  candidate: ["hint", "Needs one more source"],
  missing: ["plain", "Missing post"],
  edit: ["plain", "Your edit"],
};

const REJECTING = {
  contradiction: "Reject keeps the older fact.",
  missing: "Confirm keeps the post. Reject forgets it.",
  stale: "Reject says that it is over, and keeps its history.",
};

export async function review({ setCount }) {
  const queue = h("div", { tabindex: -1 });
  let isBusy = false;

  // One answer can settle other questions, so the queue is read again after each.
  async function load() {
    const { questions } = await get("profile");
    setCount("review", questions.length, "questions");
    const done = empty(
      "review",
      "Nothing to review",
      "No fact is in doubt. Questions appear here when the evidence moves.",
    );
    fill(queue, questions.length ? h("ul.stack", questions.map(card)) : done);
  }

  async function decide(question, decision, position) {
    if (isBusy) return;
    isBusy = true;
    try {
      const ended = decision === "reject" && question.kind === "stale" ? "?ended=true" : "";
      await post(`review/${encodeURIComponent(question.id)}/${decision}${ended}`);
      await load();
      toast(`${decision === "confirm" ? "Confirmed" : "Rejected"}: ${question.text}`);
      // The card takes the focus, not its button, so that a second Enter answers nothing unread.
      const cards = [...queue.querySelectorAll(".question")];
      (cards[position] ?? cards.at(-1) ?? queue).focus();
    } catch (error) {
      toast(error.message);
    }
    isBusy = false;
  }

  function card(question, position) {
    const button = (style, decision, symbol, label) =>
      h(
        style,
        {
          type: "button",
          "aria-describedby": `question-${position}`,
          onclick: (event) => event.detail < 2 && decide(question, decision, position),
        },
        icon(symbol),
        label,
      );
    return h(
      "li.card.question",
      { tabindex: -1 },
      h(
        ".row",
        badge(...(KINDS[question.kind] ?? [question.kind])),
        question.seen && time(question.seen, "seen "),
      ),
      h("h2.title", { id: `question-${position}` }, question.text),
      question.quote && h(".quote", { "data-tone": "bad" }, h("blockquote", `“${question.quote}”`)),
      !["edit", "missing"].includes(question.kind) &&
        withQuotes(question.id, h("summary", icon("chevron"), "Evidence")),
      h(
        ".actions",
        button("button.button.primary", "confirm", "check", "Confirm"),
        button("button.button", "reject", "cross", "Reject"),
        REJECTING[question.kind] && h("p.quiet", REJECTING[question.kind]),
      ),
    );
  }

  await load();
  return [heading("Review", "You have the last word. Your answers survive every rebuild."), queue];
}
