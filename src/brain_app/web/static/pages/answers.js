// Every answer that stands, each of which can be taken back.

import { inWords, undo } from "../answering.js";
import { get } from "../api.js";
import { h } from "../dom.js";
import { button, empty, paged, partOf, time } from "../parts.js";
import { reviewHeading } from "./review.js";

export async function answers(route) {
  const line = ({ id, at, said }) =>
    h(
      "li",
      h(".grow", h("p.strong", { id: `said-${id}` }, inWords(said)), time(at)),
      button("Undo", () => undo(id), { key: id, "aria-describedby": `said-${id}` }),
    );
  return [
    reviewHeading(route),
    await paged(
      h("ul.card.lines.answer-lines"),
      partOf(await get("answers")),
      (rows) => rows.map(line),
      empty("review", "No answers yet", "What you confirm, end, change or add is listed here."),
    ),
  ];
}
