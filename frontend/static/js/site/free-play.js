/** Brings back each genre's last choice on this device, and keeps it to what is on offer. */

import "../lib/start.js";

for (const form of document.querySelectorAll("form")) {
  const key = `free-play:${new FormData(form).get("genre")}`;
  const choices = [...form.querySelectorAll("input")].filter(({ type }) => type === "radio");
  withStorage((storage) => {
    const remembered = storage.getItem(key)?.split(" ") ?? [];
    for (const choice of choices) choice.checked ||= remembered.includes(choice.value);
  });
  limitGrades(choices);
  form.addEventListener("change", () => {
    limitGrades(choices);
    const chosen = choices.filter(({ checked }) => checked).map(({ value }) => value);
    withStorage((storage) => storage.setItem(key, chosen.join(" ")));
  });
}

/**
 * Disables the difficulties that the chosen size lacks, and moves the choice off them.
 * @param {HTMLInputElement[]} choices
 */
function limitGrades(choices) {
  const size = choices.find(({ name, checked }) => name === "size" && checked);
  const grades = choices.filter(({ name }) => name === "difficulty");
  for (const grade of grades) grade.disabled = !size?.dataset.grades?.includes(grade.value);
  const open = grades.filter(({ disabled }) => !disabled);
  if (open[0] && !open.some(({ checked }) => checked)) open[0].checked = true;
}

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // Storage that is blocked or full costs only the convenience.
  }
}
