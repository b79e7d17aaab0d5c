/** Signs out and clears the device, after a warning if that would lose anything. */

import { confirmWith, find } from "../lib/dom.js";
import { hold } from "../lib/forms.js";
import { clearDevice, hasUnsent } from "./device.js";

const form = find(document, "main form[method=post]", HTMLFormElement);
const warning = find(document, "#unsent", HTMLDialogElement);

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.ariaBusy || warning.open) return;
  if (hasUnsent() && !(await confirmWith(warning))) return;
  hold(form);
  // The device is cleared only once the server has signed the player out.
  const body = new FormData(form);
  const response = await fetch("", { method: "POST", body, redirect: "manual" }).catch(() => null);
  // Sent the plain way, the form shows what went wrong.
  if (response?.type !== "opaqueredirect") return form.submit();
  await clearDevice();
  // This address sends a visitor on to where the form would have led.
  location.reload();
});
