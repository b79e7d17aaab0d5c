/** Brings back each genre's last size and difficulty on this device. */

import "../lib/start.js";

for (const form of document.querySelectorAll("form")) {
  const key = `free-play:${new FormData(form).get("genre")}`;
  const choices = [...form.querySelectorAll("input")].filter(({ type }) => type === "radio");
  withStorage((storage) => {
    const remembered = storage.getItem(key)?.split(" ") ?? [];
    for (const choice of choices) choice.checked ||= remembered.includes(choice.value);
  });
  form.addEventListener("change", () => {
    const chosen = choices.filter(({ checked }) => checked).map(({ value }) => value);
    withStorage((storage) => storage.setItem(key, chosen.join(" ")));
  });
}

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // Storage that is blocked or full costs only the convenience.
  }
}
