/** Asks for fresh puzzles, and adds them to the sheet that the address describes. */

import { hold } from "../lib/forms.js";
import { postWhenStocked } from "../lib/start.js";

const form = document.forms.namedItem("fresh");

form?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const fields = new FormData(form);
  const [genre, size, difficulty] = String(fields.get("kind")).split(" ");
  const order = { genre, size, difficulty, count: Number(fields.get("count")) };
  const answer = await postWhenStocked("worksheets/puzzles/", order, form);
  if (!answer) return;
  const hasSheet = document.getElementById("sheets") !== null;
  const query = new URLSearchParams(hasSheet ? location.search : "answers=true");
  for (const code of answer.codes) query.append("puzzle", code);
  hold(form);
  location.assign(`?${query}`);
});
