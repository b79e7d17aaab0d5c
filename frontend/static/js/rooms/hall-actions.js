/**
 * What the hall's buttons do.
 *
 * @import { Link } from "./link.js"
 */

import { api } from "../lib/api.js";
import { copyText } from "../lib/clipboard.js";
import { find } from "../lib/dom.js";
import { postWhenStocked } from "../lib/start.js";
import { act, complain, gameNumber } from "./actions.js";
import { searchAgain } from "./pairing.js";
import { ask, onClick, part, write } from "./parts.js";
import { everyone, isPlaying } from "./room.js";

const COPIED = "Link copied. Paste it to your friends.";
const LEAVING_COOP = "While anyone is still solving, the link brings you back to the board.";

/** @param {Link} link */
export function bindHallActions(link) {
  onClick({ start: () => start(link), copy: copyLink, leave: () => leave(link) });
  part("rematch").addEventListener("click", (event) => {
    event.preventDefault();
    searchAgain(link, part("rematch").getAttribute("href") ?? "");
  });
  bindChoices(link);
  part("people").addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (button) remove(link, Number(button.dataset.member));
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
