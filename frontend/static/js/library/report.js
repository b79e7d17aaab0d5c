import { api, explain } from "../lib/api.js";
import { find } from "../lib/dom.js";

const dialog = find(document, "#report", HTMLDialogElement);
const form = find(dialog, "form", HTMLFormElement);
const refusal = find(form, ".notice");

find(document, "#open-report").addEventListener("click", () => dialog.showModal());
find(form, "#cancel-report").addEventListener("click", () => dialog.close());

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  refusal.textContent = "";
  const { attempt } = find(document, ".game").dataset;
  try {
    await api("POST", `attempts/${attempt}/report/`, Object.fromEntries(new FormData(form)));
  } catch (error) {
    refusal.textContent = explain(error);
    return;
  }
  dialog.close();
  find(document, "#report-thanks").textContent = "Thank you. A curator will look at it.";
});
