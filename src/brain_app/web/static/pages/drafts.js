// Every draft: those in hand, and those published or set aside.

import { get, href } from "../api.js";
import { h, icon, toast } from "../dom.js";
import { choices, empty, paged, partOf } from "../parts.js";
import * as studio from "../studio/items.js";
import { recover } from "../studio/saving.js";
import { day } from "../words.js";

const { act, byAgent, change, dueBadge, editorAddress, line, nameOf, rowButton } = studio;
const NONE = {
  "": ["No drafts in hand", "Start one, or pick from your ", h("a", { href: href("ideas") }, "ideas"), "."],
  published: ["None published yet", "A draft moves here when its post is imported."],
  dropped: ["Nothing is set aside", "A draft that you set aside keeps its words, and can be reopened."],
};

export async function drafts(route) {
  const unsaved = await recover();
  const [rows, queue] = await Promise.all([studio.store("draft", { closed: true }), studio.store("queue")]);
  const tabOf = (row) => (row.state in NONE ? row.state : "");
  const within = (tab) => rows.filter((row) => tabOf(row) === tab);
  const shown = Object.hasOwn(NONE, route.query.show) ? route.query.show : "";
  const tabs = [["", "In hand"], ["published", "Published"], ["dropped", "Set aside"]];
  const waiting = ({ id, text }) =>
    line(h("a", { href: editorAddress({ id }) }, text.slice(0, 70) || "Empty"), ["Only in this browser so far"]);
  return [
    studio.headed(
      "Drafts",
      "Private to this computer. They are never learned from, and nothing is posted for you.",
      h("a.button.primary", { href: href("editor") }, icon("plus"), "New draft"),
    ),
    h(".toolbar", choices("tabs", "Drafts", route, "show", tabs.map((tab) => [...tab, within(tab[0]).length]))),
    h(
      ".stack",
      unsaved.length > 0 && studio.lines(unsaved.map(waiting)),
      await paged(
        studio.lines(),
        partOf(within(shown)),
        (part) => part.map((row) => draft(route, row, shown, studio.entryOf(queue, row))),
        empty("drafts", ...NONE[shown]),
      ),
    ),
  ];
}

function draft(route, row, tab, entry) {
  async function published() {
    const posts = (await get("studio/posts")).map((one) => [one.document_id, `${day(one.date)}: ${one.title}`]);
    if (!posts.length) return toast("Import the post first, on the Sources page.");
    const fields = [["Your newest posts", studio.select("post", [["", "Choose one"], ...posts])]];
    const advice = h("p.quiet", "If it is not here, import it first. Most drafts are then matched for you.");
    const send = (body) => act(row.id, "published", body);
    if (await studio.askFor("Which post did it become?", fields, "Save", send, advice)) await route.refresh();
  }
  const actions = tab
    ? rowButton("Reopen", row, () => change(route, () => act(row.id, "reopen"), "Reopened."))
    : [
        studio.queueButton(route, row, entry),
        rowButton("Mark published", row, published),
        rowButton("Set aside", row, () => studio.drop(route, row, "Set aside. Its words are kept.")),
      ];
  return line(
    row.path ? h("a", { href: editorAddress(row) }, nameOf(row)) : nameOf(row),
    [`Begun ${day(row.dated)}`, dueBadge(entry), byAgent(row)],
    actions,
  );
}
