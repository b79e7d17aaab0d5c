/** The page on which a player gets the browser ready for offline play, and sees what it keeps. */

import { ApiError, playerId } from "../lib/api.js";
import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { supported } from "./device.js";
import { askToPersist, prepare } from "./keeper.js";
import { isSpare, keptGames } from "./kept-games.js";
import { showGames } from "./list.js";

const status = find(document, "#readiness");
const button = find(document, "#prepare");

async function getReady() {
  if (button.ariaBusy) return;
  button.ariaBusy = "true";
  status.textContent = gettext("Getting this device ready…");
  try {
    await prepare();
    askToPersist();
    const games = keptGames(playerId ?? "");
    showGames(games);
    button.hidden = games.some(isSpare);
    status.textContent = button.hidden
      ? gettext("This device is ready. These boards will open with no connection.")
      : gettext("No spare boards could be kept just now. Try again in a few minutes.");
  } catch (error) {
    button.hidden = false;
    status.textContent =
      error instanceof ApiError
        ? error.detail
        : gettext("This device could not be got ready. Check its connection and its free space.");
  }
  button.ariaBusy = null;
}

button.addEventListener("click", getReady);
if (!supported) find(document, "#unsupported").hidden = false;
else if (playerId) getReady();
else button.hidden = false;
