/** Opens a room from each `<form data-new-room>`, copies its link, and goes to it. */

import { newId } from "../lib/api.js";
import { copyText } from "../lib/clipboard.js";
import { postWhenStocked } from "../lib/start.js";

/** @type {Map<string, string>} An id for each wish, so that pressing again opens no second room. */
const ids = new Map();

addEventListener("pagehide", () => ids.clear());

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement && form.matches("[data-new-room]"))) return;
  event.preventDefault();
  const wish = Object.fromEntries(new FormData(form, event.submitter));
  const key = JSON.stringify(wish);
  if (!ids.has(key)) ids.set(key, newId());
  const room = await postWhenStocked("rooms/", { ...wish, id: ids.get(key) }, form);
  if (!room) return;
  const link = `${location.origin}/rooms/${room.code}/`;
  location.assign((await copyText(link)) ? `${link}#copied` : link);
});
