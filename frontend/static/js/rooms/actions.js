/**
 * What the room page's buttons do.
 *
 * @import { Link } from "./link.js"
 */

import { api, explain } from "../lib/api.js";
import { copyText } from "../lib/clipboard.js";
import { find } from "../lib/dom.js";
import { postWhenStocked } from "../lib/start.js";
import { searchAgain } from "./pairing.js";
import { ask, onClick, part, tell, write } from "./parts.js";
import { everyone, isPlaying } from "./room.js";

const COPIED = "Link copied. Paste it to your friends.";
const LEAVING_COOP = "While anyone is still solving, the link brings you back to the board.";

/** @param {Link} link */
export function bindActions(link) {
  onClick({
    start: () => start(link),
    copy: copyLink,
    leave: () => leave(link),
    resign: async () => {
      const action = `resign/?game=${gameNumber(link)}`;
      if (await ask("Resign this race?", "You can watch the rest.", "Resign")) act(link, action);
    },
    end: async () => {
      const action = `end/?game=${gameNumber(link)}`;
      if (await ask("Give up this puzzle?", "It ends for everyone.", "Give up")) act(link, action);
    },
  });
  part("rematch").addEventListener("click", (event) => {
    event.preventDefault();
    searchAgain(link, part("rematch").getAttribute("href") ?? "");
  });
  bindChoices(link);
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    const { reaction, member } = button?.dataset ?? {};
    if (reaction) react(link, reaction);
    if (member) remove(link, Number(member));
  });
  linkField().addEventListener("focus", () => linkField().select());
  if (location.hash === "#copied") {
    write({ copied: COPIED });
    history.replaceState(null, "", location.pathname);
  }
}

/** @param {Link} link */
export async function start(link) {
  const button = part("start");
  if (button.ariaDisabled === "true") return;
  const room = await postWhenStocked(`${link.path}start/?game=${gameNumber(link) + 1}`, {}, button);
  if (room) link.learn(room);
}

/**
 * A request names the game that the page shows, so a late or repeated one touches no other.
 * @param {Link} link
 */
function gameNumber({ room }) {
  return room?.game?.number ?? 0;
}

/**
 * @param {Link} link
 * @param {string} action
 * @param {object} [body]
 */
function act(link, action, body = {}) {
  return api("POST", link.path + action, body).then((room) => link.learn(room), complain);
}

/** @param {unknown} error */
function complain(error) {
  tell(explain(error));
}

/**
 * Choices go one at a time, so that the last one made is the one that stands.
 * @param {Link} link
 */
function bindChoices(link) {
  const form = part("choices");
  let queue = Promise.resolve();
  form.addEventListener("change", ({ target }) => {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    form.ariaBusy = "true";
    const sent = queue.then(async () => {
      const room = await api("PATCH", link.path, { [name]: value }).catch(complain);
      if (queue === sent) form.ariaBusy = null;
      if (room) link.learn(room);
      if (link.room) link.learn(link.room);
    });
    queue = sent;
  });
}

/**
 * @param {Link} link
 * @param {string} reaction
 */
function react({ socket }, reaction) {
  if (socket.live) socket.send({ type: "react", reaction });
  else tell("Reactions are off until the connection is back.");
}

/**
 * @param {Link} link
 * @param {number} id
 */
async function remove(link, id) {
  const member = link.room && everyone(link.room).find((each) => each.id === id);
  if (member && (await ask(`Remove ${member.name}?`, "They cannot come back.", "Remove"))) {
    act(link, "remove/", { member: id });
  }
}

/** @param {Link} link */
async function leave(link) {
  const playing = link.room && isPlaying(link.room);
  const cost = link.room?.game?.kind === "coop" ? LEAVING_COOP : "You resign this race.";
  if (playing && !(await ask("Leave the room?", cost, "Leave"))) return;
  if (!(await api("POST", `${link.path}leave/`, {}).catch(complain))) return;
  link.end();
  location.assign("/rooms/");
}

async function copyLink() {
  const copied = await copyText(linkField().value);
  write({ copied: copied ? COPIED : "The link is selected, for you to copy." });
  if (!copied) linkField().focus();
}

function linkField() {
  return find(part("invite"), "input", HTMLInputElement);
}
