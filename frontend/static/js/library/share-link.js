import { copyText } from "../lib/clipboard.js";
import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

const link = find(document, "#share-link", HTMLInputElement);

link.addEventListener("focus", () => link.select());

find(document, "#copy-link").addEventListener("click", async () => {
  const copied = await copyText(link.value);
  find(document, "#copy-note").textContent = copied
    ? gettext("Copied.")
    : gettext("Select the link to copy it.");
});
