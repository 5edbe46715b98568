// The owner's lasting subjects, to rename, merge, hide or rid of strays. A change shows after a rebuild.

import { get, href, post } from "../api.js";
import { advice } from "../commands.js";
import { h } from "../dom.js";
import { badge, empty, meta, section } from "../parts.js";
import * as studio from "../studio/items.js";
import { capital, counted, month } from "../words.js";

const POLL_MS = 700;

export async function pillars(route) {
  const run = await get("run");
  const rows = (await get("topics")).map((row) => ({ ...row, title: row.name }));
  const isBusy = run?.state === "running";
  const shown = rows.filter((row) => row.kind === "pillar" && "stories" in row);
  const changed = rows.filter((row) => row.state !== "found");
  const most = Math.max(...shown.map((row) => row.stories));
  if (isBusy) whenEnded(route);

  const send = (row, verb, body) => post(`topics/${row.id}/${verb}`, body);
  function action(label, row, press) {
    const pressed = async () => isBusy || ((await press()) && route.refresh());
    return Object.assign(studio.rowButton(label, row, pressed), { ariaDisabled: isBusy || null });
  }
  function rename(row) {
    const fields = [["Name", studio.input("name", row.name, { required: true, maxlength: 60 })]];
    return studio.askFor(`Rename “${row.name}”`, fields, "Rename", (body) => send(row, "rename", body));
  }
  function merge(row) {
    const others = shown.filter((one) => one !== row).map((one) => [one.id, one.name]);
    const fields = [["Count its posts as part of", studio.select("into", others)]];
    return studio.askFor(`Merge “${row.name}”`, fields, "Merge", (body) => send(row, "merge", body));
  }
  async function move(row) {
    const posts = (await get(`topics/${row.id}/posts`)).map((one) => [one.document_id, one.title]);
    const others = shown.filter((one) => one !== row).map((one) => [one.id, one.name]);
    const fields = [
      ["Post, the least typical first", studio.select("post", posts)],
      ["Belongs in", studio.select("to", [["none", "No pillar"], ...others])],
    ];
    return studio.askFor(`Move a post out of “${row.name}”`, fields, "Move", (body) => post("topics/move", body));
  }
  const phrase = (topic) => h("a", { href: href("views", { topic }), title: "Your views on this" }, topic);
  const pillar = (row) =>
    h(
      "li.card",
      h(".row", h("h2.title", row.name), row.trend && badge("plain", capital(row.trend))),
      h(".share", { "--share": row.stories / most }),
      meta(counted(row.stories, "post"), `${month(row.first_seen)} to ${month(row.last_seen)}`),
      h("p.phrases", (row.phrases ?? []).slice(0, 6).map(phrase)),
      h(
        ".actions",
        action("Rename", row, () => rename(row)),
        shown.length > 1 && action("Merge", row, () => merge(row)),
        action("Move a post", row, () => move(row)),
        action("Hide", row, () => send(row, "hide")),
      ),
    );
  const past = (row) =>
    studio.line(row.name, [`${capital(row.state)} ${row.kind}`], action("Restore", row, () => send(row, "restore")));
  const start = ["A pillar is a subject that you keep coming back to. ", h("a", { href: href("sources") }, "Import your posts")];
  return [
    studio.lookingBack(route, "The few subjects that you keep coming back to. Give them your own names."),
    h(
      ".stack",
      isBusy && h("p.aside", { role: "status" }, "Updating your brain. The change shows here in a moment."),
      run?.error && h("p.problem", "The last update failed: ", advice(run.error)),
      shown.length ? h("ul.cards.suggestions", shown.map(pillar)) : empty("pillars", "No pillars yet", start),
    ),
    changed.length > 0 && section("Your changes", studio.lines(changed.map(past))),
  ];
}

function whenEnded(route) {
  const timer = setInterval(async () => {
    const run = await get("run").catch(() => ({ state: "running" }));
    if (run?.state === "running") return;
    clearInterval(timer);
    route.refresh();
  }, POLL_MS);
  route.onLeave(() => clearInterval(timer));
}
