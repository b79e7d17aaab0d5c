"""Accessibility checks by axe-core."""

from functools import cache
from pathlib import Path

from tests.support.programs import find_program

AXE_SCRIPT = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
THEMES = ("light", "dark")

RUN_AXE = """async ({ options, theme }) => {
  const root = document.documentElement;
  const chosen = root.dataset.theme;
  root.dataset.theme = theme;
  const fading = document.getAnimations().filter((motion) => motion instanceof CSSTransition);
  for (const motion of fading) motion.finish();
  // A cursor's name tag is judged as it is first shown, and never halfway through its fade.
  const tags = document.getAnimations().filter((motion) => motion.animationName === "fade-away");
  for (const motion of tags) {
    motion.pause();
    motion.currentTime = 0;
  }
  const { violations } = await axe.run(document, options);
  for (const motion of tags) motion.play();
  root.dataset.theme = chosen;
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${theme}: ${id} at ${node.target}: ${node.failureSummary}`));
}"""


@cache
def axe_source():
    find_program("npm")
    return AXE_SCRIPT.read_text()


def violations(page, *, skip=()):
    """List what the page as it stands breaks of WCAG 2.2 AA, in either theme.

    `skip` names axe rules to leave out, such as "target-size" for the cells of a large board.
    """
    if not page.evaluate("'axe' in window"):
        # The pages' security policy would refuse a script tag.
        page.evaluate(axe_source())
    everything = {
        "runOnly": WCAG_22_AA,
        "rules": {rule: {"enabled": False} for rule in skip},
        "resultTypes": ["violations"],
        "preload": False,
    }
    # A theme changes nothing but colours.
    colours = {**everything, "runOnly": ["color-contrast", "link-in-text-block"]}
    return [
        violation
        for theme, options in zip(THEMES, (everything, colours), strict=True)
        for violation in page.evaluate(RUN_AXE, {"options": options, "theme": theme})
    ]


def assert_accessible(page, *, skip=()):
    found = violations(page, skip=skip)
    assert not found, "\n".join([page.url, *found])
