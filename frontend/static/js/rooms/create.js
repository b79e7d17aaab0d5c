/** Opens a room from each `<form data-new-room>`, copies its link, and goes to it. */

import { copyText } from "../lib/clipboard.js";
import { postWhenStocked } from "../lib/start.js";

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement && form.matches("[data-new-room]"))) return;
  event.preventDefault();
  const wish = Object.fromEntries(new FormData(form, event.submitter));
  const room = await postWhenStocked("rooms/", wish, form);
  if (!room) return;
  const link = `${location.origin}/rooms/${room.code}/`;
  location.assign((await copyText(link)) ? `${link}#copied` : link);
});
