// Marking a quote in a post. Only letters and digits are compared, as markup differs between them.

import { h } from "./dom.js";

const LETTER = /[\p{L}\p{N}]/gu;
const END_LETTERS = 24;

/** Mark `quote` inside `element`, and have the page open there. Gives the element. */
export function highlight(element, quote) {
  const wanted = (quote?.match(LETTER) ?? []).join("");
  if (!wanted) return element;
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const letters = [];
  while (walker.nextNode()) {
    const node = walker.currentNode;
    for (const { 0: letter, index } of node.data.matchAll(LETTER))
      for (let unit = 0; unit < letter.length; unit++) letters.push([node, index + unit]);
  }
  const [start, end] = span(letters.map(([node, at]) => node.data[at]).join(""), wanted);
  const ranges = new Map();
  for (const [node, at] of letters.slice(start, end))
    ranges.set(node, [ranges.get(node)?.[0] ?? at, at + 1]);
  [...ranges].forEach(([node, [from, to]], at) => {
    const range = new Range();
    range.setStart(node, at === 0 ? from : 0);
    range.setEnd(node, at === ranges.size - 1 ? to : node.length);
    range.surroundContents(h("mark.quoted", { "data-arrive": at === 0 }));
  });
  return element;
}

/** Where the quote is; else from its start to its end, past a link's address; else either end. */
function span(text, wanted) {
  const whole = text.indexOf(wanted);
  if (whole >= 0) return [whole, whole + wanted.length];
  const start = text.indexOf(wanted.slice(0, END_LETTERS));
  const last = text.indexOf(wanted.slice(-END_LETTERS), start);
  if (start >= 0 && last >= 0 && last - start < 2 * wanted.length)
    return [start, last + END_LETTERS];
  const found = start >= 0 ? start : last;
  return found < 0 ? [0, 0] : [found, found + END_LETTERS];
}
