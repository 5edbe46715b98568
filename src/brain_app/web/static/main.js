// The frame of the app: navigation, routing and keyboard focus.

import { get, href, takeKey } from "./api.js";
import { fill, h, icon } from "./dom.js";
import { audits } from "./pages/audits.js";
import { inbox } from "./pages/inbox.js";
import { notes } from "./pages/notes.js";
import { opinions } from "./pages/opinions.js";
import { plans } from "./pages/plans.js";
import { profile } from "./pages/profile.js";
import { reports } from "./pages/reports.js";
import { review } from "./pages/review.js";
import { threads } from "./pages/threads.js";
import { empty, heading } from "./parts.js";
import { capital, clock, toDate } from "./words.js";

const AREAS = {
  You: { profile, review, notes, reports },
  Team: { opinions, audits, threads, inbox, plans },
};
const PAGES = new Map(Object.values(AREAS).flatMap(Object.entries));
const main = document.getElementById("main");
const links = new Map();
let latest = 0;

function drawNavigation() {
  const link = (page) => {
    links.set(page, h("a", { href: href(page) }, icon(page), capital(page), h("span.count")));
    return h("li", links.get(page));
  };
  const areas = Object.entries(AREAS).map(([area, pages]) => [
    h("p.area", { "aria-hidden": "true" }, area),
    h("ul", { "aria-label": area }, Object.keys(pages).map(link)),
  ]);
  fill(document.getElementById("nav"), areas);
}

function setCount(page, count, about) {
  const mark = links.get(page).querySelector(".count");
  mark.textContent = count || "";
  mark.title = about;
}

function currentRoute() {
  const [path, parameters = ""] = location.hash.replace(/^#\/?/, "").split(/\?(.*)/s);
  return {
    page: path || "profile",
    query: Object.fromEntries(new URLSearchParams(parameters)),
    setCount,
  };
}

async function content(route) {
  try {
    const overview = await get("overview");
    clock.now = toDate(overview.now);
    setCount("opinions", overview.contested, "contested");
    setCount("audits", overview.open_audits, "open");
    setCount("inbox", overview.alerts, "open alerts");
    const draw = PAGES.get(route.page);
    return draw ? await draw({ ...route, overview }) : heading("There is no such page");
  } catch (error) {
    if (error.status !== 401 && error.status !== 403) {
      return [
        heading("This page cannot be shown"),
        empty("alert", "What went wrong", error.message),
      ];
    }
    const advice = [
      "Open the link that ",
      h("code", "brain serve"),
      " printed. Each start prints a new one.",
    ];
    return [heading("Locked"), empty("lock", "This brain opens only for its owner", advice)];
  }
}

async function show(event) {
  takeKey();
  const [route, turn] = [currentRoute(), ++latest];
  const focused = document.activeElement?.dataset.focus;
  for (const [page, link] of links) link.ariaCurrent = page === route.page ? "page" : null;
  main.ariaBusy = "true";
  const drawn = await content(route);
  if (turn !== latest) return;
  fill(main, h(`.page.page-${PAGES.has(route.page) ? route.page : "none"}`, drawn));
  main.ariaBusy = null;
  document.title = `${main.querySelector("h1").textContent} · Second Brain`;
  for (const strip of document.querySelectorAll("nav")) {
    const current = strip.querySelector("[aria-current]");
    if (current)
      strip.scrollLeft +=
        current.getBoundingClientRect().left - strip.clientWidth / 2 + current.clientWidth / 2;
  }
  // After a filter is chosen, the keyboard stays on it. After any other move, it starts the page.
  const same = focused && main.querySelector(`[data-focus="${CSS.escape(focused)}"]`);
  if (!same) scrollTo(0, 0);
  if (event)
    (same || main.querySelector("[data-autofocus]") || main).focus({ preventScroll: true });
}

addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input")) return;
  event.preventDefault();
  const box = main.querySelector("input[type=search]");
  if (box) box.focus();
  else location.hash = href("notes", { focus: "search" });
});
addEventListener("hashchange", show);
document.getElementById("skip").addEventListener("click", () => main.focus());
drawNavigation();
show();
