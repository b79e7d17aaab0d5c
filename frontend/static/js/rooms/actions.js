/**
 * What the buttons beside a board do.
 *
 * @import { Connection } from "./connection.js"
 */

import { api, explain } from "../lib/api.js";
import { gettext } from "../lib/i18n.js";
import { ask, onClick, toast } from "./elements.js";

/** @param {Connection} connection */
export function bindActions(connection) {
  onClick({
    resign: async () => {
      const action = `resign/?game=${gameNumber(connection)}`;
      if (
        await ask(
          gettext("Resign this race?"),
          gettext("You can watch the rest."),
          gettext("Resign"),
        )
      )
        post(connection, action);
    },
    end: async () => {
      const action = `end/?game=${gameNumber(connection)}`;
      if (
        await ask(
          gettext("Give up this puzzle?"),
          gettext("It ends for everyone."),
          gettext("Give up"),
        )
      )
        post(connection, action);
    },
  });
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (button?.dataset.reaction) react(connection, button.dataset.reaction);
  });
}

/**
 * A request names the game that the page shows, so a late or repeated one touches no other.
 * @param {Connection} connection
 */
export function gameNumber({ room }) {
  return room?.game?.number ?? 0;
}

/**
 * @param {Connection} connection
 * @param {string} action
 * @param {object} [body]
 */
export function post(connection, action, body = {}) {
  return api("POST", connection.path + action, body).then(
    (room) => connection.setRoom(room),
    toastError,
  );
}

/** @param {unknown} error */
export function toastError(error) {
  toast(explain(error));
}

/**
 * @param {Connection} connection
 * @param {string} reaction
 */
function react({ socket }, reaction) {
  if (socket.live) socket.send({ type: "react", reaction });
  else toast(gettext("Reactions are off until the connection is back."));
}
