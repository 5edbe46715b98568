// Drawing the tree that the server makes of a Markdown file.

import { h } from "./dom.js";
import { addressOf, outside } from "./parts.js";

const PLAIN = new Set("p blockquote ul li tr td em strong del mark hr br".split(" "));
const HAS_SCHEME = /^([a-z][a-z0-9+.-]*:(?! )|\/\/)/i;

const TONES = {
  good: ["tip", "hint", "success", "check", "done"],
  warn: ["warning", "caution", "attention", "important", "question", "help", "faq"],
  bad: ["danger", "error", "failure", "fail", "missing", "bug"],
  plain: ["quote", "cite", "example"],
};

export const textOf = (node) =>
  typeof node === "string" ? node : node.children.map(textOf).join("");

/**
 * `locate(target)` gives the address in this app for a link inside the brain, if it has one.
 * `own(node, children)` may draw a node in its own way.
 */
export const prose = (tree, locate, own) => h(".prose", nodes(tree, locate, own));

export function nodes(tree, locate, own = () => null) {
  const levels = [];

  function draw(node) {
    if (typeof node === "string") return node;
    if (node.tag === "table" && node.children[0]?.tag === "thead")
      return anchored(table(node), node);
    const level = /^h[1-6]$/.test(node.tag) && levelOf(node.tag);
    const children = node.children.map(draw);
    return (
      own(node, children) ?? anchored(level ? h(level, children) : element(node, children), node)
    );
  }

  /** The page has its own h1, and a reader of its outline expects no level to be left out. */
  function levelOf(tag) {
    while (levels.at(-1) >= tag) levels.pop();
    return `h${Math.min(levels.push(tag) + 1, 6)}`;
  }

  function element(node, children) {
    switch (node.tag) {
      case "a":
        return link(node.target, children.length ? children : node.target);
      case "img":
        return h("img.chart", { src: node.target, alt: textOf(node) });
      case "code":
        return addressOf(textOf(node))
          ? h("a", { href: addressOf(textOf(node)) }, h("code", children))
          : h("code", children);
      case "pre":
        return h("pre", { tabindex: 0 }, children);
      case "ol":
        return h("ol", { start: node.start }, children);
      case "task":
        return h("input", {
          type: "checkbox",
          disabled: true,
          checked: node.is_checked,
          "aria-label": "Done",
        });
      case "callout":
        return callout(node, children);
      case "footnote":
        return h("sup", children);
      case "aside":
        return h(
          ".footnote",
          { "data-anchor": `note:${node.label}` },
          h("sup", node.label),
          h("div", children),
        );
      case "html":
        return children.length > 0 && h("pre.html", children);
      default:
        return h(PLAIN.has(node.tag) ? node.tag : "span", children);
    }
  }

  function link(target, label) {
    if (HAS_SCHEME.test(target)) return outside(target, label);
    const address = locate(decode(target.split("#")[0]));
    return address ? h("a", { href: address }, label) : label;
  }

  function table({ align, children: [head, ...rows] }) {
    const cell = (tag) => (node, at) => {
      const { length } = textOf(node);
      const size = length <= 24 ? "short" : length > 40 && "long";
      return h(
        length ? tag : "td",
        { "data-align": align[at], "data-length": size },
        (node.children ?? [node]).map(draw),
      );
    };
    const row = (tag) => (line) => h("tr", (line.children ?? []).map(cell(tag)));
    const body = h("table", h("thead", row("th")(head)), h("tbody", rows.map(row("td"))));
    return h(".scroller", { tabindex: 0, role: "group", "aria-label": "Table" }, body);
  }

  return tree.map(draw);
}

function anchored(drawn, { anchor }) {
  if (anchor) drawn.setAttribute?.("data-anchor", anchor);
  return drawn;
}

function callout({ kind, fold }, [title, ...body]) {
  const tone = {
    "data-tone": Object.keys(TONES).find((one) => TONES[one].includes(kind)) ?? "info",
  };
  return fold
    ? h("details.callout", { ...tone, open: fold === "+" }, h("summary", title), body)
    : h(".callout", { ...tone, role: "note" }, h("p", title), body);
}

/** The words of a leading h1, and the rest of the tree. */
export const splitTitle = (tree) =>
  tree[0]?.tag === "h1" ? [textOf(tree[0]), tree.slice(1)] : [null, tree];

function decode(target) {
  try {
    return decodeURIComponent(target);
  } catch {
    return target; // a wikilink may hold a bare percent sign
  }
}
