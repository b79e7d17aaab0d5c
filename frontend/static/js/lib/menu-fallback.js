/** Opens and closes the site's menu in a browser with no popovers, such as Safari 16. */

import { find } from "./dom.js";

const menu = find(document, "#site-menu");

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target.closest("[popovertarget=site-menu]")) menu.classList.toggle("open");
  else if (!menu.contains(target)) menu.classList.remove("open");
});
