import json
import zlib
from base64 import b64encode
from itertools import pairwise
from random import Random
from urllib.parse import quote

import pytest

from puzzles.engine.board import as_grid
from puzzles.formats.entries import Entry, ReadError
from puzzles.formats.reader import read_puzzles
from puzzles.formats.sources import read_source
from puzzles.genres import get_genre
from tests.formats.samples import SHAKA, SHAKA_URL, TAPA, TAPA_URL, outline, read_one, refusal

PAGE = "https://swaroopg92.github.io/penpa-edit/"
SHORT_KEYS = {"surface": "zS", "number": "zN", "numberS": "z1", "symbol": "zY", "lineE": "zE"}

# A sheet of three columns is seven points wide, and its first cell is point 16.
CELLS = (16, 17, 18, 23, 24, 25)
BLACK = {16: 4, 18: 4, 23: 4}
NUMBERS = {16: ["1", 4, "1"], 23: ["3", 4, "1"]}
RUNS = {17: ["3", 1, "4"], 30: ["211", 1, "4"], 32: ["?1", 1, "4"]}


def pack(text):
    return f"{PAGE}#m=solve&p={b64encode(zlib.compress(text.encode(), wbits=-15)).decode()}"


def sheet(header="square,3,2,38,0,1,1", cells=CELLS, tags=(), labels="", answer="", **layers):
    problem = json.dumps({"command_undo": {"__a": [["line", 1, None]]}, "line": {}, **layers})
    for key, code in SHORT_KEYS.items():
        problem = problem.replace(f'"{key}"', code)
    steps = [after - before for before, after in pairwise((0, *cells))]
    lines = [f"{header},152,114,17,17,0,0,0,0,{labels}", "[0,0,0,0]", '["1","2","1"]~zS~["",1]']
    lines += [problem.replace("null", "zO"), answer, json.dumps(steps)]
    return "\n".join(lines if tags is None else [*lines, *[""] * 11, json.dumps(tags), ""])


def shaka(**changes):
    return pack(sheet(**{"surface": BLACK, "number": NUMBERS} | changes))


def tapa(**changes):
    board = {"header": "square,3,3,38,0,1,1", "cells": (*CELLS, 30, 31, 32), "number": RUNS}
    return pack(sheet(**board | changes))


LINK = shaka(
    answer=json.dumps({"symbol": {17: [1, "tri", 1]}, "noise": Random(1).randbytes(400).hex()})
)
PAYLOAD = LINK.partition("&p=")[2]


@pytest.mark.parametrize(
    "text",
    [
        LINK,
        LINK.replace("#m=solve", "?m=edit"),
        LINK.replace("+", " "),
        LINK.replace("+", "%20"),
        LINK.replace("&", "&amp;"),
        LINK.rstrip("="),
        f"{PAGE}?p={PAYLOAD}&m=solve",
        f"m=edit&p={PAYLOAD}",
        f"https://example.org/#m=edit&p={quote(PAYLOAD, safe='')}",
        f"https://example.org/out?to={quote(quote(LINK, safe=''))}&id=1",
        f"{LINK}&a=ab+cd/12/34/ef==&l=solvedup",
        f"Try {LINK.rstrip('=')} and tell me.",
        f"[{LINK}]({LINK})",
        json.dumps({"url": LINK}).replace("/", "\\/"),
    ],
    ids=range(14),
)
def test_every_spelling_of_a_link_gives_its_clues_without_the_answer(text):
    assert "+" in PAYLOAD
    entry = read_one(text)
    assert (entry.genre.name, entry.grid) == ("shakashaka", SHAKA)


def test_a_link_is_a_commands_source():
    assert [entry.grid for entry in read_source(f"m=edit&p={PAYLOAD}")] == [SHAKA]


def test_links_of_both_kinds_keep_their_order():
    text = f"{LINK.rstrip('=')} {TAPA_URL} {tapa()} tapa/3/2/l\n# {LINK}\n{SHAKA_URL}\n{tapa()}"
    empty = as_grid(["...", "..."])
    assert outline(text) == [(1, SHAKA), (1, TAPA), (1, empty), (3, SHAKA), (4, TAPA)]


@pytest.mark.parametrize(
    "changes",
    [
        {"tags": None},
        {"tags": ["shakashaka", "noconflict"], "surface": {18: 1}},
        {"surface": {16: 1, 18: 8, 23: 3, 24: 0}},
        {"surface": {}, "symbol": {at: [2, "square_LL", 1] for at in BLACK}},
        {"number": NUMBERS | {18: ["?", 4, "1"], 17: ["", 1, "1"]}},
        {"number": {16: [1, 7, "1"], 18: [" ", 7, "1"], 23: [3, 7, "1"]}},
    ],
)
def test_ways_to_draw_shakashaka(changes):
    assert read_one(shaka(**changes)).grid == SHAKA


def test_zero_is_a_clue():
    assert read_one(shaka(number={16: [0, 7, "1"]})).grid == as_grid(["0.#", "#.."])


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {
            "number": {
                17: ["\N{FULLWIDTH DIGIT THREE}", 1, "1"],
                30: ["1 1 2", 1, "5"],
                32: ["1,?", 1, "8"],
            }
        },
        {"number": RUNS | {32: ["1  ?", 1, "4"]}, "surface": {17: 3}},
        {"number": {17: RUNS[17], 30: RUNS[30]}, "numberS": {324: ["1", 1], 327: ["?", 1]}},
    ],
)
def test_ways_to_draw_tapa(changes):
    entry = read_one(tapa(**changes))
    assert (entry.genre.name, entry.grid) == ("tapa", TAPA)


def test_white_space_round_the_grid_is_dropped():
    link = shaka(
        header="square,5,3,38,0,1,1",
        cells=(30, 31, 32, 39, 40, 41),
        surface={30: 4, 32: 4, 39: 4},
        number={30: NUMBERS[16], 39: NUMBERS[23]},
    )
    assert read_one(link).grid == SHAKA


def test_the_first_format():
    problem = [{4: 4, 8: 4}, *[{}] * 10, {4: NUMBERS[16], 8: NUMBERS[23]}, *[{}] * 4]
    problem.append({6: [2, "square_LL", 1]})
    assert read_one(pack(f"4,3,38,1,0,0,1\n{json.dumps(problem)}")).grid == SHAKA


@pytest.mark.parametrize(
    ("view", "rows"),
    [("90,1,1", ["31", "..", ".#"]), ("0,-1,1", ["#.1", "..3"]), ("90,1,-1", [".#", "..", "31"])],
)
def test_a_board_is_read_as_it_is_shown(view, rows):
    assert read_one(shaka(header=f"square,3,2,38,{view}")).grid == as_grid(rows)


def test_a_tables_labels_win_over_the_links():
    link = shaka(labels="Title: PuzZzZle%2C one,Author: Ayşe")
    assert (read_one(link).title, read_one(link).credit) == ("Puzzle, one", "Ayşe")
    entry = read_one(f"title,url\nMine,{link}")
    assert (entry.title, entry.credit) == ("Mine", "Ayşe")


@pytest.mark.parametrize("wrap", ["{}", '{{"url": "{}"}}', "title,url\nMine,{}"])
def test_the_given_genre_is_for_a_link_that_does_not_tell(wrap):
    def genre_of(link, given):
        return read_one(wrap.format(link), get_genre(given)).genre.name

    assert "either genre" in refusal(wrap.format(shaka(surface={})))
    assert genre_of(shaka(surface={}), "tapa") == "tapa"
    assert genre_of(shaka(surface={}), "shakashaka") == "shakashaka"
    assert genre_of(shaka(surface={}, tags=["tapa"]), "shakashaka") == "tapa"
    assert genre_of(shaka(), "tapa") == "shakashaka"


REFUSALS = {
    "hexagonal": shaka(header="hex,3,2,38,0,1,1"),
    "'pyramid'": shaka(header="pyramid,3,2,38,0,1,1"),
    "not a rectangle": shaka(cells=(16, 17, 18, 23, 25)),
    "size limit of 50": shaka(
        header="square,51,2,38,0,1,1", cells=[*range(112, 163), *range(167, 218)]
    ),
    "'akari' is not supported": shaka(tags=["akari"]),
    "both shakashaka and tapa": shaka(tags=["tapa", "shakashaka"]),
    "region borders": shaka(lineE={"58,59": 2}),
    "thermometers": shaka(thermo=[[16, 17]]),
    "coloured cell at row 1, column 2": shaka(surface={17: 2}),
    "a triangle at row 1, column 2": shaka(symbol={17: [1, "tri", 1]}),
    "the shape 'circle_M'": shaka(symbol={17: [2, "circle_M", 1]}),
    "the text 'A'": shaka(number={16: ["A", 1, "1"]}),
    "number with an arrow": shaka(number={16: ["1_2", 1, "2"]}),
    "candidate digits": shaka(number={16: [[1, 0, 0], 1, "7"]}),
    "outside the grid": shaka(number={9: ["1", 1, "1"]}),
    "'5' is not a Shakashaka clue": shaka(number={16: ["5", 4, "1"]}),
    "row 1, column 1 is shaded": tapa(number={17: RUNS[17]}, surface={16: 1}),
    "cut short": LINK[:-40],
    "damaged": pack("square,3,2"),
    "size limit of 1 MB": pack(Random(1).randbytes(9000).hex() + " " * 2**20),
    "200 times its length": pack(" " * 2**19),
    "short link": "https://tinyurl.com/example",
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_anything_else_is_refused_by_name(cause):
    assert cause in refusal(REFUSALS[cause])
    assert outline(f"{SHAKA_URL}\n{REFUSALS[cause]}") == [(1, SHAKA), (2, None)]


def test_no_damage_to_the_document_crashes_the_reader():
    text, random = sheet(surface=BLACK, number=NUMBERS, tags=["shakashaka"]), Random(1)
    for _ in range(500):
        at = random.randrange(len(text))
        patch = random.choice(["", "[]", "{}", "zO", "-4", "1e999", '"', "\n", ",", "9" * 30])
        (result,) = read_puzzles(pack(text[:at] + patch + text[at + random.randrange(4) :]))
        assert isinstance(result, Entry | ReadError)
