/**
 * Sends each POST form once, however often it is pressed. No button is disabled, because a
 * disabled button's name and value would be left out of the request.
 */

/** A download or a stopped request leaves the page in place, and no event tells of either. */
const BUSY_MS = 10_000;

/** @type {Map<HTMLFormElement, number>} The forms on their way, each with its timer. */
const sent = new Map();

/** @param {HTMLFormElement} form */
function release(form) {
  clearTimeout(sent.get(form));
  if (sent.delete(form)) form.ariaBusy = null;
}

addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const method = event.submitter?.getAttribute("formmethod") ?? form.getAttribute("method");
  if (event.defaultPrevented || method?.toLowerCase() !== "post") return;
  if (sent.has(form)) return event.preventDefault();
  sent.set(form, setTimeout(release, BUSY_MS, form));
  form.ariaBusy = "true";
});

// An edited form is a new request.
addEventListener("input", ({ target }) => {
  const { form } = /** @type {HTMLInputElement} */ (target);
  if (form) release(form);
});

// Back can restore a page just as it was left.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) for (const form of sent.keys()) release(form);
});
