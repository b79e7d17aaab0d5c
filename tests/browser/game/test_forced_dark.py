"""Chromium's automatic dark mode repaints pixels and leaves styles alone, so these read pixels."""

import pytest

from tests.browser.game.game_page import fixed_puzzle

LUMINANCES = """async (bytes) => {
  const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
  const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
  canvas.drawImage(image, 0, 0);
  const { data } = canvas.getImageData(0, 0, image.width, image.height);
  const light = (at) => (data[at] / 255) ** 2.2;
  const found = new Set();
  for (let at = 0; at < data.length; at += 4) {
    found.add(0.2126 * light(at) + 0.7152 * light(at + 1) + 0.0722 * light(at + 2));
  }
  return [...found].sort((a, b) => a - b);
}"""


def luminances(page, box):
    """Darkest first, in the middle of a box, clear of any lines round it."""
    clip = {
        "x": box["x"] + box["width"] * 0.15,
        "y": box["y"] + box["height"] * 0.15,
        "width": box["width"] * 0.7,
        "height": box["height"] * 0.7,
    }
    return page.evaluate(LUMINANCES, list(page.screenshot(clip=clip)))


def contrast(light, dark):
    return (light + 0.05) / (dark + 0.05)


@pytest.fixture
def darkened(new_visitor):
    def open_page(system):
        page = new_visitor(color_scheme=system)
        devtools = page.context.new_cdp_session(page)
        devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
        page.set_content("<body style='margin: 0; height: 50px; background: white'>")
        assert luminances(page, page.locator("body").bounding_box())[-1] < 0.05
        return page

    return open_page


# While the system's scheme is light, Chromium lets no page decline to be darkened.
@pytest.mark.parametrize("system", ["dark", "light"])
def test_forced_dark_mode_leaves_clues_dark_on_light_paper_in_every_theme(sit, darkened, system):
    page = darkened(system)
    for genre, clue in (("tapa", (0, 4)), ("shakashaka", (3, 1))):
        for theme in ("light", "dark"):
            game = sit(fixed_puzzle(genre), page=page, preferences={"theme": theme})
            ink = luminances(page, game.cell(*clue).bounding_box())
            paper = luminances(page, game.cell(2, 2).bounding_box())
            assert contrast(paper[0], ink[0]) > 7, (genre, theme)
            assert contrast(ink[-1], ink[0]) > 7, (genre, theme)


def test_forced_dark_mode_leaves_the_chosen_light_theme_light(sit, darkened):
    page = sit("tapa", page=darkened("dark"), preferences={"theme": "light"}).page
    margin = {"x": 0, "y": 300, "width": 20, "height": 20}
    assert luminances(page, margin)[0] > 0.8
