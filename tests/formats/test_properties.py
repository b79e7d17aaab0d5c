import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzles.engine.board import as_grid
from puzzles.engine.validation import validate_grid
from puzzles.formats.decoding import MAX_BYTES
from puzzles.formats.entries import Entry, make_entry
from puzzles.formats.reader import MAX_ERRORS_IN_A_ROW, read_puzzles
from puzzles.formats.writers import WRITERS
from puzzles.genres import get_genre
from tests.formats.samples import SHAKA_URL, TAPA, TAPA_URL, read_one, refusal

CLUES = {
    "shakashaka": ["#", *"01234"],
    "tapa": [*"0158?", "1,5", "2,?", "1,2,2", "?,?,?", "1,1,1,1", "1,?,?,?"],
}
SAMPLES = [
    f"{SHAKA_URL}\n{TAPA_URL}#title=A",
    "Title\nshakashaka\n1 . #\n3 . .\n\nNext one\n1.#\n3..",
    'tapa,,\n,3,\n"1,2",,\n',
    "tapa\t\n\t3\n\t\n",
    "pzprv3\ntapa\n2\n2\n. 3\n-,1 #\n",
    "begin\npuzzle tapa\nsize 2\nproblem\n- 9\n- -\nend",
    f'title,url\n"A",{TAPA_URL}\n{{ url: "{SHAKA_URL}" }},',
    "4 4\n,1,2,3,4\n1,,,,\n2,,6,,\n3,,,,\n4,,,,",
    "?pzprv3/tapa/2/2/.%203/.%20./",
    json.dumps([{"genre": "tapa", "grid": TAPA, "title": "A"}], indent=1),
    json.dumps({"genre": "tapa", "grid": TAPA}) + "\n{}",
]
NOISE = [*"\n\r\t ,;\"'/?#%&[]{}:.-09x\\\x00\x1b\ud800²٣\u2028\x85", "", "tapa", "pzprv3", "%0A"]


def assert_puzzles_or_our_errors(data):
    results = list(read_puzzles(data))
    assert results
    for result in results:
        if isinstance(result, Entry):
            assert validate_grid(result.genre, result.grid) == result.grid
        else:
            assert result.cause
            assert not {"\n", "\x00", "\x1b", "\ud800"} & set(str(result))


@given(st.binary() | st.text())
def test_any_input_gives_puzzles_or_our_errors(data):
    assert_puzzles_or_our_errors(data)


@pytest.mark.parametrize("seed", range(len(SAMPLES)))
def test_any_damage_to_a_sample_gives_puzzles_or_our_errors(seed):
    rng = Random(seed)
    for _ in range(1000):
        text = SAMPLES[seed]
        for _ in range(rng.randint(1, 5)):
            at = rng.randint(0, len(text))
            text = text[:at] + rng.choice(NOISE) + text[at + rng.randint(0, 3) :]
        assert_puzzles_or_our_errors(text)


@st.composite
def entries(draw):
    name, rng = draw(st.sampled_from(sorted(CLUES))), Random(draw(st.integers()))
    rows, cols = rng.randint(2, 50), rng.randint(2, 12)
    tokens = CLUES[name] + ["."] * rng.choice([1, 20, 500])
    grid = as_grid(rng.choices(tokens, k=cols) for _ in range(rows))
    labels = st.text() | st.sampled_from([*SAMPLES, "by A & B + C; 100%"])
    return make_entry(get_genre(name), grid, 1, draw(labels), draw(labels))


@given(entries(), st.sampled_from(sorted(WRITERS)))
def test_an_export_imports_back_the_same(entry, kind):
    assert read_one(WRITERS[kind](entry).encode()) == entry


@pytest.mark.parametrize("unit", ["\n", " ", ".", ",", "[", "a", "?a/", "%41", ". .\n"])
def test_a_full_file_of_one_thing_is_one_short_error(unit):
    assert len(refusal(unit * (MAX_BYTES // len(unit)))) < 400


def test_a_file_over_the_limit_is_refused():
    assert refusal(b"." * (MAX_BYTES + 1)) == "it is over the size limit of 10 MB"


def test_reading_stops_after_a_flood_of_errors():
    *errors, last = read_puzzles("{}\n" * (2 * MAX_ERRORS_IN_A_ROW))
    assert len(errors) == MAX_ERRORS_IN_A_ROW
    assert "reading stopped here" in str(last)
