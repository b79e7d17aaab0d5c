/** Naming a collection ticks the box that sends every puzzle there, until the box is set by hand. */

import { find } from "../js/lib/dom.js";

const name = find(document, "#id_collection_name", HTMLInputElement);
const together = find(document, "#id_keep_together", HTMLInputElement);

function follow() {
  together.checked = name.value.trim() !== "";
}

// A form that comes back with an error already holds the curator's choice.
if (!name.value && !together.checked) name.addEventListener("input", follow);
together.addEventListener("change", () => name.removeEventListener("input", follow));
