/**
 * What the page shows and does about saving: the status, the address, this tab's backup, and the
 * question when another tab has changed the draft.
 *
 * @import { Content, Draft, SaveState } from "./autosave.js"
 */

import { explain, newId } from "../lib/api.js";
import { find, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { Autosave } from "./autosave.js";

/** @type {Record<SaveState, [look: string, label: string]>} */
const STATES = {
  new: ["new", ""],
  saving: ["saving", gettext("Saving…")],
  saved: ["saved", gettext("Saved")],
  offline: ["offline", gettext("Not saved yet")],
  refused: ["offline", gettext("Not saved")],
  changed: ["offline", gettext("Not saved")],
  deleted: ["offline", gettext("Not saved")],
};

/**
 * @param {HTMLElement} root
 * @param {Draft} draft
 * @param {{changed: () => void, replace: (content: Content) => void}} listener
 */
export function keepSaved(root, draft, listener) {
  const status = find(root, "[data-part=saving]");
  const trouble = find(root, "[data-part=trouble]");
  const dialog = find(document, "#studio-conflict", HTMLDialogElement);
  const autosave = new Autosave(draft, {
    replace: listener.replace,
    changed() {
      show();
      listener.changed();
    },
  });

  function show() {
    const [look, label] = STATES[autosave.state];
    status.dataset.state = look;
    setText(status, label);
    setText(trouble, autosave.reason);
    if (autosave.version && !location.pathname.includes(autosave.id)) {
      history.replaceState(null, "", `/studio/${autosave.id}/`);
    }
    writeBackup(autosave.id, autosave.backup);
    if (!autosave.isStuck || dialog.open) return;
    dialog.dataset.state = autosave.state;
    dialog.returnValue = "";
    setText(find(dialog, "[data-part=reason]"), autosave.reason);
    dialog.showModal();
  }

  dialog.addEventListener("close", async () => {
    const choice = dialog.returnValue;
    try {
      if (choice === "mine" || choice === "theirs") await autosave.keep(choice);
      if (choice !== "both") return;
      writeBackup(autosave.id, null);
      await autosave.fork(newId());
    } catch (error) {
      setText(trouble, explain(error));
    }
  });
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) autosave.save();
    else autosave.refresh();
  });
  for (const type of ["focus", "online"]) addEventListener(type, () => autosave.refresh());
  addEventListener("beforeunload", (event) => {
    autosave.save();
    if (!autosave.canLeave) event.preventDefault();
  });
  const backup = readBackup(draft.id);
  if (backup) autosave.restore(backup);
  show();
  return autosave;
}

/**
 * What this tab had not saved when it was last on this draft. Other tabs cannot see or replace it.
 * @param {string} id
 */
function readBackup(id) {
  try {
    return JSON.parse(sessionStorage.getItem(`shaka:draft:${id}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} id
 * @param {object | null} backup
 */
function writeBackup(id, backup) {
  try {
    if (backup) sessionStorage.setItem(`shaka:draft:${id}`, JSON.stringify(backup));
    else sessionStorage.removeItem(`shaka:draft:${id}`);
  } catch {
    // Storage is blocked or full. Leaving the page with a failed save still asks first.
  }
}
