"""The row and column numbers that a hint shows. Only DevTools can measure pseudo-elements."""

import pytest

from tests.factories import make_puzzle


def number_boxes(page):
    """The left, top, right and bottom of each row's number, and of each column's."""
    devtools = page.context.new_cdp_session(page)
    root = devtools.send("DOM.getDocument")["root"]["nodeId"]

    def boxes(selector):
        found = devtools.send("DOM.querySelectorAll", {"nodeId": root, "selector": selector})
        for node_id in found["nodeIds"]:
            [number] = devtools.send("DOM.describeNode", {"nodeId": node_id})["node"][
                "pseudoElements"
            ]
            model = devtools.send("DOM.getBoxModel", {"backendNodeId": number["backendNodeId"]})
            corners = model["model"]["border"]
            yield *corners[:2], *corners[4:6]

    return list(boxes("[role=row]")), list(boxes("[role=row]:first-child > *"))


@pytest.mark.parametrize(("genre", "size"), [("shakashaka", "6x8"), ("tapa", "12x12")])
def test_a_phone_shows_every_number_outside_the_frame_and_keeps_its_tools_still(sit, genre, size):
    game = sit(make_puzzle(genre, size, "easy"), phone=True)
    page = game.page
    page.emulate_media(reduced_motion="reduce")
    board_bottom = "(board) => board.getBoundingClientRect().bottom + scrollY"
    before = game.board.evaluate(board_bottom)

    game.button("Hint").tap()
    page.locator(".board.hinting").wait_for()

    rows, columns = number_boxes(page)
    frame = game.board.bounding_box()
    title = page.locator(".game-title").bounding_box()
    assert (len(rows), len(columns)) == tuple(game.puzzle.size)
    for left, top, right, bottom in rows:
        assert 0 <= left < right <= frame["x"]
        assert bottom - top >= 10
    for _, top, _, bottom in columns:
        assert title["y"] + title["height"] - 1 <= top < bottom <= frame["y"]
    assert game.board.evaluate(board_bottom) == pytest.approx(before, abs=1)
