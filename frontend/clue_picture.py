"""A puzzle's clues as a PNG, for link previews. Chat apps show no SVG."""

from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from puzzles.engine.board import BLANK, OPEN, Grid
from puzzles.engine.genre import Genre

WIDTH, HEIGHT = 1200, 630
# The board stays inside the middle square, to which some apps crop.
BOARD_SIDE = 560
FRAME = 4
FONT = Path(__file__).parent / "static" / "fonts" / "inter.woff2"
FONT_WEIGHT = 700

# The light colours of tokens.css.
PAPER, INK, LINE = "#ffffff", "#1c1a2e", "#c9c5d0"
PATCHES = {"patch-1": "#f9d262", "patch-2": "#bfc7fa", "patch-3": "#a9e0d3", "patch-4": "#fac3b4"}

# For a clue of one to four numbers: their size and their centres, in hundredths of a cell.
LAYOUTS = (
    (66, [(50, 50)]),
    (54, [(30, 33), (70, 67)]),
    (47, [(26, 29), (74, 29), (50, 72)]),
    (45, [(50, 24), (20, 50), (80, 50), (50, 76)]),
)


def clue_picture(genre: Genre, grid: Grid, patch: str) -> bytes:
    rows, cols = len(grid), len(grid[0])
    side = BOARD_SIDE // max(rows, cols)
    left, top = (WIDTH - side * cols) // 2, (HEIGHT - side * rows) // 2
    tiles = {token: _tile(genre, token, side) for token in set().union(*grid)}
    image = Image.new("RGB", (WIDTH, HEIGHT), PATCHES[patch])
    image.paste(
        INK, (left - FRAME, top - FRAME, left + side * cols + FRAME, top + side * rows + FRAME)
    )
    for row, tokens in enumerate(grid):
        for col, token in enumerate(tokens):
            image.paste(tiles[token], (left + col * side, top + row * side))
    png = BytesIO()
    image.save(png, "PNG")
    return png.getvalue()


def _tile(genre: Genre, token: str, side: int) -> Image.Image:
    is_black = token != OPEN and genre.clue_mark != BLANK
    tile = Image.new("RGB", (side, side), INK if is_black else PAPER)
    draw = ImageDraw.Draw(tile)
    if not is_black:
        draw.rectangle((0, 0, side - 1, side - 1), outline=LINE)
    if token not in (OPEN, genre.clue_mark):
        numbers = token.split(",")
        size, centres = LAYOUTS[len(numbers) - 1]
        font = ImageFont.truetype(FONT, side * size / 100)
        font.set_variation_by_axes([FONT_WEIGHT])
        for number, (x, y) in zip(numbers, centres, strict=True):
            centre = (side * x / 100, side * y / 100)
            draw.text(centre, number, PAPER if is_black else INK, font, anchor="mm")
    return tile
