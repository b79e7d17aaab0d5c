/** Tells a page's reader that its player has left the browser, and offers the way on. */

import { html } from "./dom.js";
import { gettext } from "./i18n.js";

/** What a game or a room sends unasked. The page has its own notice for when these fail. */
const ROUTINE = /\/(moves|pause|resume|presence)\//;

/** @type {HTMLDialogElement | null} */
let dialog = null;
/** Once closed, the dialog waits for the reader to act, or every retry would open it again. */
let mayShow = true;

for (const type of ["click", "keydown"]) {
  addEventListener(type, () => (mayShow ||= !dialog?.open), { capture: true });
}

/**
 * @param {string} code The API's reason for refusing the page.
 * @param {string} [path] What was refused. A routine request opens the dialog only the first time.
 */
export function show(code, path = "") {
  if (!mayShow || (dialog && ROUTINE.test(path))) return;
  dialog?.remove();
  dialog = draw(code);
  document.body.append(dialog);
  dialog.showModal();
  mayShow = false;
}

/** Takes the dialog away, for the player is back. */
export function dismiss() {
  dialog?.close();
  dialog?.remove();
  dialog = null;
  mayShow = true;
}

/** @param {string} code */
function draw(code) {
  const here = location.pathname + location.search;
  const { title, text, action, href } =
    code === "signed_out"
      ? {
          title: gettext("Sign in to carry on"),
          text: gettext(
            "This browser has been signed out. The page can save nothing until you sign in.",
          ),
          action: gettext("Sign in"),
          href: `/accounts/login/?${new URLSearchParams({ next: here })}`,
        }
      : {
          title: gettext("This page is someone else's"),
          text: gettext(
            "A different account has signed in since it was opened, so it can save nothing.",
          ),
          action: gettext("Reload"),
          href: here,
        };
  const buttons = html(
    "div",
    { class: "row" },
    html("button", { class: "button" }, gettext("Not now")),
    html("a", { class: "button primary", href }, action),
  );
  const form = html(
    "form",
    { class: "stack", method: "dialog" },
    // The heading takes the focus, so that a key meant for the board presses no button.
    html("h2", { id: "stale-title", tabindex: -1, autofocus: true }, title),
    html("p", { class: "soft" }, text),
    buttons,
  );
  return html("dialog", { class: "dialog", "aria-labelledby": "stale-title" }, form);
}
