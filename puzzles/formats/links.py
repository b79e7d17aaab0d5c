"""puzz.link URLs. They are decoded, never fetched."""

from puzzles.engine.board import Grid, Size
from puzzles.engine.genre import Genre

PLAYER = "https://puzz.link/p"


def write_url(genre: Genre, grid: Grid) -> str:
    size = Size.of(grid)
    body = genre.codec.write_url_body(grid)
    # Chat apps take a final full stop for punctuation, and here it is a cell.
    closing = "/" if body.endswith(".") else ""
    return f"{PLAYER}?{genre.name}/{size.cols}/{size.rows}/{body}{closing}"
