/**
 * @import { Attempt } from "../game/attempt.js"
 * @import { Room } from "./room.js"
 */

import { serverFor } from "../game/attempt.js";
import { explain } from "../lib/api.js";
import { setLink } from "../lib/dom.js";
import { part, reveal, write } from "./parts.js";
import { isPlaying, ownEntry } from "./room.js";

/** What follows a player's game: the thumbs, and the puzzle's credit and links. */
export class Afterword {
  /** @type {string | null} */
  #subject = null;

  /** @param {Room} room */
  async show(room) {
    const id = isPlaying(room) || room.state === "countdown" ? null : room.attempt;
    // A race's puzzle gets its links only when the last racer is done.
    const subject = id && `${id} ${room.state}`;
    if (subject === this.#subject) return;
    this.#subject = subject;
    reveal({ afterword: id, vote: ownEntry(room)?.status === "solved" });
    this.#describe({});
    if (!id) return;
    const attempt = await serverFor(id).read().catch(explain);
    if (typeof attempt === "string" || subject !== this.#subject) return;
    this.#describe(attempt);
    const result = new CustomEvent("game:result", { bubbles: true, detail: { attempt } });
    part("afterword").dispatchEvent(result);
  }

  /** @param {Partial<Attempt>} attempt */
  #describe({ title, credit, share_code, url }) {
    write({ credit: [title, credit && `Credit: ${credit}`].filter(Boolean).join(" · ") });
    setLink(part("puzzle-link"), share_code && `/p/${share_code}/`);
    setLink(part("puzz-link"), url);
  }
}
