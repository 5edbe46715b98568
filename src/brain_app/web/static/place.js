// Where the reader is on a page, kept for each entry in the history, for Back and for redraws.

const FIELDS = ":is(input:not([type=file]), textarea, select)[data-focus]";
const FILTERS = "select, [type=search], [type=date], [role=search] *";
const places = new Map();
let current;

export const place = () => current;
export const canGoBack = () => history.state?.depth > 0;

/** Take up the place of the history's current entry. Gives whether it has been seen before. */
export function arrive() {
  if (!history.state?.id) {
    const depth = current ? current.depth + 1 : 0;
    history.replaceState({ id: String(Math.random()), depth }, "");
  }
  const { id, depth } = history.state;
  const isKnown = places.has(id);
  if (!isKnown) places.set(id, { depth, open: new Set(), lengths: new Map(), pending: [] });
  current = places.get(id);
  return isKnown;
}

/** Wait for what was left open to be filled again. */
export async function settled(here) {
  while (here.pending.length) await here.pending.pop();
}

function selectorOf(element) {
  const name = ["data-focus", "id", "href"].find((one) => element.hasAttribute(one));
  return name && `[${name}="${CSS.escape(element.getAttribute(name))}"]`;
}

const isChanged = (field) =>
  field.type === "checkbox" || field.type === "radio"
    ? field.checked !== field.defaultChecked
    : field.value !== field.defaultValue;

/**
 * The scroll, the focus, and what was typed or ticked in fields that have a `data-focus` key.
 * On leaving, a filter may already hold the next address's value, so filters are not kept.
 */
export function capture(main, isLeaving = false) {
  const focused = main.contains(document.activeElement) && document.activeElement;
  const selector = focused && focused !== main && selectorOf(focused);
  const earlier = [...main.querySelectorAll("summary[data-focus]")].filter(
    (one) => focused && one.compareDocumentPosition(focused) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  return {
    scroll: scrollY,
    hadFocus: Boolean(focused),
    selector,
    nearby: earlier.slice(-2).reverse().map(selectorOf),
    nth: selector && [...main.querySelectorAll(selector)].indexOf(focused),
    selection: focused.selectionStart != null && [focused.selectionStart, focused.selectionEnd],
    fields: [...main.querySelectorAll(FIELDS)]
      .filter((field) => isChanged(field) && !(isLeaving && field.matches(FILTERS)))
      .map((field) => [selectorOf(field), { value: field.value, checked: field.checked }]),
  };
}

export function restore(main, { scroll, hadFocus, selector, nth, nearby, selection, fields }) {
  for (const [found, state] of fields) Object.assign(main.querySelector(found) ?? {}, state);
  const focused = selector && main.querySelectorAll(selector)[nth];
  // Where what had the focus has gone, the keyboard carries on from the row before it.
  const near = nearby.map((one) => main.querySelector(one)).find(Boolean);
  if (hadFocus) (focused || near || main).focus({ preventScroll: true });
  if (focused && selection) focused.setSelectionRange?.(...selection);
  scrollTo(0, scroll);
}
