/** The cover of a challenge or a giant that is not made yet. It reloads once Start can work. */

import { wait } from "../lib/time.js";

const POLL_MS = 3000;

async function isReady() {
  const response = await fetch(location.href);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return response.ok && !page.querySelector("[data-part=delay]");
}

do await wait(POLL_MS);
while (document.hidden || !(await isReady().catch(() => false)));
location.reload();
