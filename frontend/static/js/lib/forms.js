/**
 * Sends each POST form once, however often it is pressed. No button is disabled, because a
 * disabled button's name and value would be left out of the request.
 */

/** A download or a stopped request leaves the page in place, and no event tells of either. */
const BUSY_MS = 10_000;

/** @type {Map<HTMLElement, number>} What is leading to another page, each with its timer. */
const held = new Map();

/**
 * Marks a form or a button as busy while the next page loads.
 * @param {HTMLElement} element
 */
export function hold(element) {
  held.set(element, setTimeout(release, BUSY_MS, element));
  element.ariaBusy = "true";
}

/** @param {HTMLElement} element */
function release(element) {
  clearTimeout(held.get(element));
  if (held.delete(element)) element.ariaBusy = null;
}

addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const method = event.submitter?.getAttribute("formmethod") ?? form.getAttribute("method");
  if (event.defaultPrevented || method?.toLowerCase() !== "post") return;
  if (held.has(form)) event.preventDefault();
  else hold(form);
});

// An edited form is a new request.
addEventListener("input", ({ target }) => {
  const { form } = /** @type {HTMLInputElement} */ (target);
  if (form) release(form);
});

// Back can restore a page just as it was left.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) for (const element of held.keys()) release(element);
});
