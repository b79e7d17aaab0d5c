import json
import tracemalloc

import pytest

from puzzles.curation import jobs
from puzzles.formats import objects
from puzzles.formats.reader import read_puzzles

LINKS = [f"tapa/50/50/{'z' * n}1y{'z' * (124 - n)}" for n in range(60)]


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(LINKS),
        " ".join(LINKS),
        json.dumps({"a": [LINKS]}),
        json.dumps([" ".join(LINKS)]),
    ],
    ids=["lines", "one line", "nested JSON", "one JSON string"],
)
def test_reading_large_boards_keeps_only_a_page_of_them_in_memory(text, monkeypatch):
    monkeypatch.setattr(jobs, "READINGS_PER_PAGE", 2)
    next(read_puzzles(text.encode()))
    tracemalloc.start()
    pages = jobs.read_text(text.encode(), "")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert sum("grid" in each for page in pages for each in jobs.unpack(page)) == len(LINKS)
    assert peak < len(LINKS) * 2500 * 8 * 0.75


def test_an_import_stops_at_its_limit_of_cells_and_says_where(monkeypatch):
    monkeypatch.setattr(jobs, "MAX_CELLS", 5000)

    [page] = jobs.as_pages(read_puzzles("\n".join(LINKS)))

    assert ["grid" in each for each in page] == [True, True, False]
    assert page[2]["line"] == 3
    assert "limit of 5,000 cells" in page[2]["detail"]


def test_json_of_countless_empty_arrays_is_refused_unparsed():
    [error] = read_puzzles('{"a": [' + "[]," * objects.MAX_BRACKETS + "[]]}")

    assert "1,000,000 arrays and objects" in error.cause
