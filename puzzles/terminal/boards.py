"""Draw a board in characters."""

from collections.abc import Iterator

from rich.text import Text

from puzzles.engine.board import OPEN, Grid, Marks
from puzzles.engine.genre import Genre

CELL_WIDTH = 3
PAPER = "black on bright_white"
RULING = "grey62 on bright_white"
INK = "bold bright_white on black"

TO_ASCII = str.maketrans("┌┬┐├┼┤└┴┘─│█◤◢◥◣×", "+++++++++-|#//\\\\x")


def draw_board(genre: Genre, grid: Grid, marks: Marks) -> list[Text]:
    """The lines of a ruled board, with its rows and columns numbered as hints count them."""
    width = max(CELL_WIDTH, *(len(token.replace(",", "")) for row in grid for token in row))
    cols = len(grid[0])
    numbers = " ".join(str(col + 1).center(width) for col in range(cols))
    lines = [Text(f"    {numbers} ", "dim")]
    for row, (tokens, row_marks) in enumerate(zip(grid, marks, strict=True)):
        lines.append(_rule("├┼┤" if row else "┌┬┐", cols, width))
        cells = _cells(genre, tokens, row_marks, width)
        lines.append(Text.assemble((f"{row + 1:>2} ", "dim"), ("│", RULING), *cells))
    return [*lines, _rule("└┴┘", cols, width)]


def _rule(joints: str, cols: int, width: int) -> Text:
    left, middle, right = tuple(joints)
    return Text.assemble("   ", (left + middle.join(["─" * width] * cols) + right, RULING))


def _cells(
    genre: Genre, tokens: tuple[str, ...], marks: str, width: int
) -> Iterator[tuple[str, str]]:
    glyphs = genre.codec.glyphs
    for token, mark in zip(tokens, marks, strict=True):
        if token in (OPEN, mark):
            glyph = glyphs.get(mark, " ")
            yield glyph.ljust(width, glyph[-1]), PAPER
        else:
            clue = token if len(token) <= width else token.replace(",", "")
            yield clue.center(width), INK if mark in glyphs else PAPER
        yield "│", RULING
