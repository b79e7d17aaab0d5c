/**
 * @import { Cell } from "../board/notation.js"
 * @import { Game } from "../game/game.js"
 * @import { Connection, Frame } from "./connection.js"
 * @import { Room } from "./room.js"
 */

import { serverFor } from "../game/attempt.js";
import { mountGame } from "../game/game.js";
import { explain } from "../lib/api.js";
import { gettext } from "../lib/i18n.js";
import { wait } from "../lib/time.js";
import { CoopOverlay } from "./coop-overlay.js";
import { reveal, write } from "./elements.js";
import { isPlaying, ownEntry } from "./room.js";

const RETRY_MS = 1000;
const CURSOR_MS = 80;
const ECHO_MS = 250;
/** A solved board has this long to itself before the result takes its place. */
const ADMIRE_MS = 1400;

/** The player's own game, wired to the room's socket. */
export class OwnBoard {
  /** @type {Game | null} */
  game = null;
  /** Whether the board is done with, and the page should move on. */
  over = false;
  /** @type {CoopOverlay | null} */
  #overlay = null;
  /** @type {Cell | null} */
  #cursor = null;
  #cursorTimer = 0;
  /** The highest move number that the game has been told of. */
  #seq = 0;
  #onMoves = () => {};
  #life = new AbortController();
  #root;
  #connection;
  #changed;

  /**
   * @param {HTMLElement} root
   * @param {Connection} connection
   * @param {string} attemptId
   * @param {() => void} changed Called when the game is ready, and when it is over.
   */
  constructor(root, connection, attemptId, changed) {
    this.attemptId = attemptId;
    this.#root = root;
    this.#connection = connection;
    this.#changed = changed;
    this.#mount();
  }

  /** @param {Room} room */
  show(room) {
    if (!this.game) return;
    this.#overlay?.showPlayers(room);
    this.#sign();
    const seq = ownEntry(room)?.seq ?? 0;
    if (!isPlaying(room)) this.game.refresh();
    else if (seq > this.#seq) this.game.sync.catchUp();
    this.#seq = Math.max(this.#seq, seq);
  }

  /** @param {Frame} frame */
  receive(frame) {
    if (frame.type === "cursor") this.#overlay?.point(frame.seat, frame.cell);
    if (frame.type !== "moves" || !this.game) return;
    const last = frame.moves.at(-1);
    this.#seq = Math.max(this.#seq, last.seq);
    this.game.receive(frame.moves);
    this.#onMoves();
    this.#sign();
    // A hint comes out of everyone's allowance.
    if (last.kind === "hint") this.game.refresh();
  }

  /** Sends by socket while there is one, and fetches whatever was missed without it. */
  chooseTransport() {
    const { socket } = this.#connection;
    if (!this.game) return;
    this.game.sync.transport = socket.live ? { send: (moves) => this.#send(moves) } : null;
    this.game.sync.catchUp();
  }

  destroy() {
    this.#life.abort();
    this.game?.destroy();
  }

  async #mount() {
    const attempt = await this.#readAttempt();
    if (!attempt) return;
    const { idea } = attempt;
    write({ idea: gettext("This board’s theme, not a rule: %(idea)s", { idea }) });
    reveal({ idea });
    const shared = attempt.mode === "coop";
    const game = await mountGame(this.#root, attempt, { confirmReset: shared, authors: shared });
    if (this.#life.signal.aborted) return game.destroy();
    [this.game, this.#seq] = [game, attempt.seq];
    this.#on("over", ({ attempt: { solved } }) => this.#finish(solved));
    if (shared) this.#share(game);
    this.chooseTransport();
    this.#changed();
  }

  async #readAttempt() {
    while (!this.#life.signal.aborted) {
      // Reading the attempt enters a racer in the rating, which a tab that is out of sight must not.
      if (document.hidden) {
        await new Promise((resolve) =>
          document.addEventListener("visibilitychange", resolve, { once: true }),
        );
        continue;
      }
      const attempt = await serverFor(this.attemptId).read().catch(explain);
      if (typeof attempt !== "string") return this.#life.signal.aborted ? null : attempt;
      await wait(RETRY_MS);
    }
    return null;
  }

  /** @param {Game} game */
  #share(game) {
    this.#overlay = new CoopOverlay(game.board.drawing);
    this.#on("cursor", ({ cell }) => this.#point(cell));
    this.#on("change", () => {
      this.#sign();
      // A shared board's move is sent at once, since others are watching.
      if (game.sync.transport) game.sync.flush();
    });
    // Authors come with the log, which changes no mark.
    game.sync.catchUp().then(() => this.#sign());
  }

  #sign() {
    if (this.game) this.#overlay?.sign(this.game.marks, this.game.authors);
  }

  /** @param {unknown[]} moves */
  async #send(moves) {
    const frame = { type: "moves", attempt: this.attemptId, moves };
    const receipt = await this.#connection.socket.request(frame);
    // The moves come back as an event just after, and waiting for it spares a fetch of authors.
    if (this.#overlay && this.#seq < receipt.seq) await this.#nextMoves();
    this.#seq = Math.max(this.#seq, receipt.seq);
    return receipt;
  }

  /** @returns {Promise<void>} */
  #nextMoves() {
    return new Promise((resolve) => {
      this.#onMoves = resolve;
      setTimeout(resolve, ECHO_MS);
    });
  }

  /** @param {Cell | null} cell */
  #point(cell) {
    this.#cursor = cell;
    this.#cursorTimer ||= setTimeout(() => {
      this.#cursorTimer = 0;
      this.#connection.socket.send({ type: "cursor", cell: this.#cursor });
    }, CURSOR_MS);
  }

  /** @param {boolean} solved */
  async #finish(solved) {
    if (solved) await wait(ADMIRE_MS);
    this.over = true;
    this.#changed();
  }

  /**
   * @param {string} name
   * @param {(detail: any) => void} handle
   */
  #on(name, handle) {
    const listener = (/** @type {Event} */ event) =>
      handle(/** @type {CustomEvent} */ (event).detail);
    this.#root.addEventListener(`game:${name}`, listener, { signal: this.#life.signal });
  }
}
