/** The box in a table's corner ticks every pool of its genre. */

for (const corner of document.querySelectorAll("input[data-tick-all]")) {
  if (!(corner instanceof HTMLInputElement)) continue;
  corner.addEventListener("change", () => {
    for (const box of corner.closest("table")?.querySelectorAll("input") ?? []) {
      box.checked = corner.checked;
    }
  });
}
