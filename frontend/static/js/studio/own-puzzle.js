/** Has a worker check a player's puzzle, which gives it a share code or a reason for none. */

import { api } from "../lib/api.js";
import { setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { wait } from "../lib/time.js";

const FIRST_PAUSE_MS = 150;
const LONGEST_PAUSE_MS = 3000;

/**
 * @param {"own-puzzles/" | "publish/"} path
 * @param {object} request
 * @param {Element} progress
 * @returns {Promise<Components.Schemas.PuzzleCheck>}
 */
export async function verdictOn(path, request, progress) {
  setText(progress, gettext("Checking that it has one solution…"));
  try {
    let check = await api("POST", path, request);
    for (let pause = FIRST_PAUSE_MS; check.state === "checking"; pause *= 1.5) {
      if (pause > LONGEST_PAUSE_MS) {
        setText(progress, gettext("Still checking. The server is busy."));
      }
      await wait(Math.min(pause, LONGEST_PAUSE_MS));
      check = await api("GET", `own-puzzles/${check.id}/`);
    }
    return check;
  } finally {
    setText(progress, "");
  }
}
