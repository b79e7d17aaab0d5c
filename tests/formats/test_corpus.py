import pytest

from puzzles.engine.board import as_grid
from puzzles.formats.entries import Entry
from puzzles.formats.links import write_url
from puzzles.formats.reader import read_puzzles
from puzzles.genres import genre_names, get_genre
from tests.corpus import read_corpus
from tests.formats.samples import read_one, refusal

CAUSES = {
    "empty file": "no puzzle",
    "cut link": "ends before the board is full",
    "other genre": "'nurikabe' is not supported",
    "changed rules": "rule variant",
    "huge board": "over the size limit",
    "ragged rows": "row 2 is short",
    "number too large": "'7' is not a Shakashaka",
    "impossible clue": "5,5 is impossible",
    "genre unknown": "either genre",
}


def test_every_sample_input_is_read_or_refused_for_its_cause():
    for case in read_corpus("inputs"):
        data = case["text"].encode(case.get("encoding", "utf-8"))
        if "error" in case:
            assert CAUSES[case["name"]] in refusal(data)
        else:
            entry = read_one(data)
            assert (entry.genre.name, entry.grid) == (case["genre"], as_grid(case["grid"]))


@pytest.mark.parametrize("name", genre_names())
def test_every_published_link_decodes_to_its_grid_and_round_trips(name):
    for puzzle in read_corpus(name):
        entry = read_one(puzzle["url"])
        assert (entry.genre.name, entry.grid) == (name, as_grid(puzzle["grid"]))
        assert read_one(write_url(entry.genre, entry.grid)) == entry


@pytest.mark.parametrize("name", genre_names())
def test_no_bare_grid_in_jankos_notation_is_read_as_the_other_genre(name):
    notation = str.maketrans(".#", "-5", ",")
    for puzzle in read_corpus(name):
        text = "\n".join(" ".join(row) for row in puzzle["grid"]).translate(notation)
        entry = read_one(text, get_genre(name))
        assert entry.grid == as_grid(puzzle["grid"])
        (bare,) = read_puzzles(text)
        assert bare == entry if isinstance(bare, Entry) else "either genre" in str(bare)
