/** Redraws a worksheet as its options change, keeps them in the address, and prints it. */

import { loadGenre } from "../board/genre.js";
import { find, html } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { wait } from "../lib/time.js";

const TYPING_MS = 400;

const form = find(document, "#layout", HTMLFormElement);
let latest = new AbortController();
/** Whether the pages show the options as they stand, once that is known. */
let drawn = Promise.resolve(true);

function address() {
  const query = new URLSearchParams();
  for (const input of form.querySelectorAll("input")) {
    if (input.type === "checkbox") query.set(input.name, String(input.checked));
    else if (input.type !== "radio" || input.checked) query.set(input.name, input.value);
  }
  for (const code of new URLSearchParams(location.search).getAll("puzzle")) {
    query.append("puzzle", code);
  }
  return `?${query}`;
}

/** @param {number} delayMs */
async function redraw(delayMs) {
  latest.abort();
  latest = new AbortController();
  const { signal } = latest;
  await wait(delayMs);
  if (signal.aborted) return false;
  history.replaceState(null, "", address());
  try {
    const response = await fetch(location.href, { signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    // No puzzle can be shown any more, and the page says why.
    if (response.status === 404) location.reload();
    find(document, "#sheets").replaceWith(find(page, "#sheets"));
    find(document, "#notes").replaceChildren(...find(page, "#notes").children);
    document.title = page.title;
    return true;
  } catch {
    const text = gettext("The sheet could not be updated. Check your connection, and try again.");
    const note = html("p", { class: "notice error" }, text);
    if (!signal.aborted) find(document, "#notes").replaceChildren(note);
    return false;
  }
}

form.addEventListener("input", ({ target }) => {
  drawn = redraw(target === form.elements.namedItem("title") ? TYPING_MS : 0);
});

form.addEventListener("submit", (event) => event.preventDefault());

find(form, "#print").addEventListener("click", async () => {
  if (!(await drawn)) drawn = redraw(0);
  if (!(await drawn)) return;
  const pictures = [...document.querySelectorAll("puzzle-picture")];
  await Promise.all(pictures.map((picture) => loadGenre(picture.getAttribute("genre") ?? "")));
  await document.fonts.ready;
  print();
});
