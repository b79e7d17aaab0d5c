/** What the site's menu needs beyond a popover's own behaviour. The offline app has no menu. */

const menu = document.getElementById("site-menu");

if (menu && CSS.supports("selector(:popover-open)")) {
  // The page behind the menu is dimmed, so the menu closes when the focus goes there.
  menu.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget instanceof Node && !menu.contains(relatedTarget)) menu.hidePopover();
  });
} else if (menu) {
  // Safari 16 has no popovers.
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    if (target.closest("[popovertarget=site-menu]")) menu.classList.toggle("open");
    else if (!menu.contains(target)) menu.classList.remove("open");
  });
}
