/** Closes the site's menu when the focus leaves it, since the page behind it is dimmed. */

const menu = document.getElementById("site-menu");

menu?.addEventListener("focusout", ({ relatedTarget }) => {
  if (relatedTarget instanceof Node && !menu.contains(relatedTarget)) menu.hidePopover();
});
