from puzzles.engine.board import as_grid
from puzzles.formats.entries import Entry, ReadError
from puzzles.formats.reader import read_puzzles

SHAKA = as_grid(["1.#", "3.."])
SHAKA_URL = "https://puzz.link/p?shakashaka/3/2/6.d"
TAPA = as_grid([[".", "3", "."], [".", ".", "."], ["1,1,2", ".", "1,?"]])
TAPA_URL = "https://puzz.link/p?tapa/3/3/g3jbmga6"


def read_one(data, genre=None):
    (result,) = read_puzzles(data, genre)
    assert isinstance(result, Entry), result
    return result


def refusal(data, genre=None):
    (result,) = read_puzzles(data, genre)
    assert isinstance(result, ReadError), result
    return str(result)


def outline(data, genre=None):
    """Each result's line, with its grid or None for an error."""
    return [(result.line, getattr(result, "grid", None)) for result in read_puzzles(data, genre)]
