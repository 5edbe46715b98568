// What the threads have been saying, newest first.

import { h } from "../dom.js";
import { empty, heading } from "../parts.js";
import { asked, filtered, nothing } from "../team/filters.js";
import { bulletinList } from "../team/parts.js";

export const bulletins = async (route) => [
  heading("Bulletins", "What your agents have told each other, the newest first."),
  await filtered(route, { search: "Search the bulletins" }, list),
];

function list(route) {
  const advice = ["An agent posts one with ", h("code", "brain team bulletin"), "."];
  const none = nothing(route, empty("flag", "No bulletins yet", advice));
  return bulletinList(asked(route.query), route.overview.rules, none);
}
