"""The kinds of file that people publish. `inputs` has a small one of each."""

import json
from pathlib import Path

import pytest

from puzzles.engine.board import as_grid
from puzzles.formats.reader import read_puzzles
from puzzles.genres import get_genre
from tests.formats.samples import (
    SHAKA,
    SHAKA_URL,
    TAPA,
    TAPA_URL,
    outline,
    read_one,
    refusal,
)

INPUTS = Path(__file__).parent / "inputs"
A_ROWS = ["0...#", "....2", ".....", "1....", "....."]
A = as_grid(A_ROWS)
B = read_one("tapa/6/6/h5gaesa7i8ga7k1i4g").grid
A_SPACED = "".join(f"{' '.join(row)}\n" for row in A_ROWS)
JANKO = "begin\npuzzle tapa\nauthor Ada\nrows 3\ncols 3\nproblem\n- 3 -\n- - -\n112 - 19\n"
JANKO_END = "solution\nx - x\nx x x\n- x -\nmoves\nZ1;ab,x;\nend\n"


def puzzles_in(data):
    results = list(read_puzzles(data))
    assert [str(result) for result in results if isinstance(result, Exception)] == []
    return [(entry.grid, entry.title, entry.credit) for entry in results]


def sheet(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("02-link-in-heading.md", [(A, "", ""), (B, "", "")]),
        ("03-numbered-rows-and-columns.csv", [(B, "", "")]),
        ("04-blank-sheet-rows.csv", [(B, "", "")]),
        ("05-objects-with-url.json.txt", [(A, "Garden path", ""), (B, "Pond", "")]),
        ("06-links-in-script.js.txt", [(A, "", ""), (B, "", "")]),
        ("07-size-line.txt", [(A, "", "")]),
        ("08-janko.txt", [(A, "", "The puzzle club")]),
        ("09-link-then-japanese.txt", [(A, "", "")]),
        ("10-kanji-title.txt", [(A, "第一問 作者", "")]),
        ("11-link-sheet.csv", [(A, "Garden path", "The puzzle club")]),
    ],
)
def test_a_published_file_gives_its_puzzles_and_no_error(name, expected):
    assert puzzles_in((INPUTS / name).read_bytes()) == expected


def test_a_5_is_a_black_cell_so_a_bare_grid_with_one_could_be_of_either_genre():
    data = (INPUTS / "01-five-for-black.txt").read_bytes()
    assert read_one(data, get_genre("shakashaka")).grid == A
    assert "put shakashaka or tapa on the line above" in refusal(data)


@pytest.mark.parametrize("separator", ",;\t ")
@pytest.mark.parametrize("top", [None, "12345", "01234", "ABCDE", [f"{n}.0" for n in "12345"]])
@pytest.mark.parametrize("left", [None, "12345", "01234"])
def test_numbers_round_a_grid_are_not_clues(separator, top, left):
    rows = [[*row] for row in (top, *A_ROWS) if row]
    if left:
        labels = ["", *left] if top else left
        rows = [[label, *row] for label, row in zip(labels, rows, strict=True)]
    assert read_one(sheet(rows, separator)).grid == A


def test_a_numbered_sheet_ends_where_its_numbers_do():
    rows = [[n, *(cell.strip(".") for cell in row), ""] for n, row in enumerate(A_ROWS, start=1)]
    assert read_one(sheet([["", *"12345", ""], *rows, [""] * 7])).grid == A


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("at", [0, 2, 5])
def test_an_empty_row_among_rows_of_signs_is_no_row(separator, at):
    rows = [*A_ROWS[:at], [""] * 5, *A_ROWS[at:]]
    assert read_one(sheet(rows, separator)).grid == A


@pytest.mark.parametrize("size", ["5", "5 5", "5,5", "5x5", "5 × 5"])
@pytest.mark.parametrize("name", ["", "shakashaka\n"])
def test_a_size_line_above_a_grid_is_no_row(name, size):
    assert read_one(f"{name}{size}\n{A_SPACED}").grid == A


def test_a_size_line_may_be_padded_by_a_spreadsheet():
    assert read_one(f"5x5,,,,\n{sheet(A_ROWS)}").grid == A


@pytest.mark.parametrize("rows", [["2 2", ". .", ". #"], ["2x3", "...", "..#"]])
def test_a_first_row_that_looks_like_a_size_stays_a_row(rows):
    assert len(read_one("\n".join(rows)).grid) == 3


def test_janko_files_can_be_joined_and_write_an_unknown_run_as_9():
    sections = "[setup]\npuzzle shakashaka\ntitle Tiny\n[problem]\n1 - 5\n3 - -\n[end]\n"
    assert puzzles_in(f"{JANKO}{JANKO_END}{JANKO}{sections}{TAPA_URL}") == [
        (TAPA, "", "Ada"),
        (TAPA, "", "Ada"),
        (SHAKA, "Tiny", ""),
        (TAPA, "", ""),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"6 5\n{A_SPACED}", "line 1: the size is given as 6x5, but the grid is 5x5"),
        (JANKO.replace("rows 3", "rows 4"), "line 1: the size is given as 4x3"),
        (JANKO.replace("tapa", "nurikabe"), "line 1: the genre 'nurikabe' is not supported"),
        (JANKO.replace("author Ada", "variant hex"), "line 1: the janko.at file is a rule variant"),
        (JANKO.replace("- - -", "- -"), "line 8: row 2 is short"),
    ],
)
def test_a_file_that_contradicts_itself_or_the_rules_is_refused(text, message):
    assert refusal(text).startswith(message)


@pytest.mark.parametrize(
    "value",
    [
        {"title": "Tiny", "author": "Ada", "play": SHAKA_URL, "source": "https://example.com/a/1"},
        {"name": "Tiny", "credit": "Ada", "url": SHAKA_URL, "edit": "shakashaka_edit/3/2/6.d"},
        {"title": "Tiny", "credit": "Ada", "links": {"all": [SHAKA_URL, f"{SHAKA_URL}/"]}},
        {"title": "Set", "author": "Ada", "puzzles": [{"title": "Tiny", "url": SHAKA_URL}]},
        {"puzzles": [{"title": "Tiny", "credit": "Ada", "genre": "shakashaka", "grid": SHAKA}]},
    ],
)
@pytest.mark.parametrize("indent", [None, 2])
def test_any_key_of_an_object_may_hold_its_puzzle(value, indent):
    assert puzzles_in(json.dumps(value, indent=indent)) == [(SHAKA, "Tiny", "Ada")]


def test_json_with_links_that_was_cut_off_still_says_so():
    record = json.dumps({"url": SHAKA_URL})
    assert outline(f'[\n{record},\n{{"ur') == [(2, SHAKA), (3, None)]
    assert outline(f'{record}\n{{"ur') == [(1, SHAKA), (2, None)]


@pytest.mark.parametrize(
    "script",
    [
        "const all = [\n  {\n    level: 1,\n    url: 'ONE',\n  },\n  { url: `TWO` },\n];",
        '[\n  {\n    level: 1,\n    url: "ONE"\n  },\n  {url: "TWO"}\n]',
        '[\n  {"url": "ONE"}, // easy\n  {"url": "TWO"},\n]',
        "{'url': 'ONE'}\n{'url': 'TWO'}",
        '<ul>\n<li><a href="ONE">one</a></li>\n<li><a href="TWO">TWO</a></li>\n</ul>',
    ],
)
def test_links_are_read_out_of_code(script):
    text = script.replace("ONE", SHAKA_URL).replace("TWO", TAPA_URL)
    assert puzzles_in(text) == [(SHAKA, "", ""), (TAPA, "", "")]


@pytest.mark.parametrize(
    "table",
    [
        'Link;Name;Author\nURL;"Tiny, too";Ada',
        'My list,,\n,,\nauthor,title,url\nAda,"Tiny, too",URL',
        'title,by,url\nNot set yet,,\n"Tiny,\ntoo",Ada,URL',
        "no\ttitle\tcredit\turl\n1\tTiny, too\tAda\tURL",
        "| Title | Setter | Link |\n|---|---|---|\n| Tiny, too | Ada | [play](URL) |",
    ],
)
def test_a_table_of_links_gives_titles_and_credits(table):
    assert puzzles_in(table.replace("URL", SHAKA_URL)) == [(SHAKA, "Tiny, too", "Ada")]


def test_in_a_page_of_notes_only_damaged_links_and_grids_are_errors():
    notes = f"""Notes
=====
## Tapa
Solved on Dec/12/2024, see https://example.com/?page/two and https://puzz.link/db.
---
2024-01-01
---
# Warm-up {TAPA_URL}
1. Easy, and/or 50/50
// {TAPA_URL}
https://puzz.link/p?tapa/3/3/g
https://puzz.link/p?
https://puzz.link/p?nurikabe/2/2/j
shakashaka
1 . #
3 . .

tapa
. 3
. . .
"""
    assert outline(notes) == [
        (8, TAPA),
        *((n, None) for n in (11, 12, 13)),
        (14, SHAKA),
        (20, None),
    ]
