/** A contest's page: its countdown, its Start button and its standings. */

import "./local-time.js";
import { isTransient } from "../game/attempt.js";
import { ApiError, api, explain } from "../lib/api.js";
import { find, html, setText } from "../lib/dom.js";
import { hold } from "../lib/forms.js";
import { postWhenStocked } from "../lib/start.js";
import { wait } from "../lib/time.js";
import { Feed } from "./feed.js";
import { drawStandings } from "./standings.js";

const RETRY_MS = 500;

const root = find(document, ".contest");
const { contest: id = "", phase, opensAt = "", lastStart = "", startsItself } = root.dataset;
const part = (/** @type {string} */ name) => root.querySelector(`[data-part=${name}]`);
const { report: first } = new Feed(id, draw, true);
let leaving = false;

/** @param {Feed} feed */
function draw(feed) {
  const { report } = feed;
  const own = phase === "ready" ? lastStart : phase === "playing" && report.you?.deadline;
  const [countdown, points] = [part("countdown"), part("points")];
  const until = phase === "upcoming" ? opensAt : own || report.closes_at;
  if (countdown) setText(countdown, feed.countdown(until));
  if (points) setText(points, String(report.you?.points ?? 0));
  part("offline")?.toggleAttribute("hidden", !feed.lost);
  if (part("standings-note")) drawStandings(report, report.standings);
  if (leaving) return;
  const isDue = phase === "upcoming" && report.state !== "cancelled" && feed.msUntil(opensAt) <= 0;
  if (isDue && startsItself !== undefined) startAtOnce();
  else if (isOutdated(report)) {
    leaving = true;
    location.reload();
  }
}

/**
 * Whether the server would now draw another page. Only its own word counts, so no reload is in vain.
 * @param {import("./feed.js").Report} report
 */
function isOutdated({ state, you, now, in_extra_time }) {
  if (in_extra_time !== first.in_extra_time) return true;
  if (state !== first.state || Boolean(you) !== Boolean(first.you)) return true;
  if (!you || state !== "open" || phase === "ready") return false;
  return Date.parse(now) < Date.parse(you.deadline) !== (phase === "playing");
}

/** This device's idea of the server's clock may be a little early, and the server may be away. */
async function startAtOnce() {
  leaving = true;
  for (;;) {
    try {
      return open(await api("POST", `contests/${id}/start/`));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.code !== "contest_not_open" && !isTransient(error)) {
        return find(root, ".contest-action").append(html("p", { role: "alert" }, explain(error)));
      }
      await wait(RETRY_MS * (1 + Math.random()));
    }
  }
}

/** @param {Components.Schemas.ContestStart} started */
function open({ attempts }) {
  location.assign(`/play/${attempts[0]}/`);
}

part("start")?.addEventListener("click", async () => {
  const button = find(root, "[data-part=start]");
  if (button.ariaBusy === "true") return;
  leaving = true;
  const started = await postWhenStocked(`contests/${id}/start/`, {}, button);
  leaving = Boolean(started);
  if (!started) return;
  hold(button);
  open(started);
});

// Back can restore this page as it was before the start.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
