/**
 * What the buttons beside a board do.
 *
 * @import { Link } from "./link.js"
 */

import { api, explain } from "../lib/api.js";
import { ask, onClick, tell } from "./parts.js";

/** @param {Link} link */
export function bindActions(link) {
  onClick({
    resign: async () => {
      const action = `resign/?game=${gameNumber(link)}`;
      if (await ask("Resign this race?", "You can watch the rest.", "Resign")) act(link, action);
    },
    end: async () => {
      const action = `end/?game=${gameNumber(link)}`;
      if (await ask("Give up this puzzle?", "It ends for everyone.", "Give up")) act(link, action);
    },
  });
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (button?.dataset.reaction) react(link, button.dataset.reaction);
  });
}

/**
 * A request names the game that the page shows, so a late or repeated one touches no other.
 * @param {Link} link
 */
export function gameNumber({ room }) {
  return room?.game?.number ?? 0;
}

/**
 * @param {Link} link
 * @param {string} action
 * @param {object} [body]
 */
export function act(link, action, body = {}) {
  return api("POST", link.path + action, body).then((room) => link.learn(room), complain);
}

/** @param {unknown} error */
export function complain(error) {
  tell(explain(error));
}

/**
 * @param {Link} link
 * @param {string} reaction
 */
function react({ socket }, reaction) {
  if (socket.live) socket.send({ type: "react", reaction });
  else tell("Reactions are off until the connection is back.");
}
