/** Reports the puzzle of the page's game. In a room, `game:next` says that it is another. */

import { api, explain } from "../lib/api.js";
import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

const dialog = find(document, "#report", HTMLDialogElement);
const form = find(dialog, "form", HTMLFormElement);
const refusal = find(form, ".notice");
const lines = [...document.querySelectorAll(".report-line")];

/** @param {string} thanks */
function startAfresh(thanks) {
  dialog.close();
  form.reset();
  refusal.textContent = "";
  for (const line of lines) find(line, "span").textContent = thanks;
}

for (const line of lines) find(line, "button").addEventListener("click", () => dialog.showModal());
find(form, "#cancel-report").addEventListener("click", () => dialog.close());
document.addEventListener("game:next", () => startAfresh(""));

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  refusal.textContent = "";
  const { attempt } = find(document, ".game").dataset;
  try {
    await api("POST", `attempts/${attempt}/report/`, Object.fromEntries(new FormData(form)));
    startAfresh(gettext("Thank you. A curator will look at it."));
  } catch (error) {
    refusal.textContent = explain(error);
  }
});
