"""pzprv3 and JSON."""

import json
from urllib.parse import quote

import pytest

from tests.formats.samples import SHAKA, SHAKA_URL, TAPA, outline, read_one, refusal

PZPRV3 = "pzprv3.1\ntapa\n3\n3\n# 3 + \n. # . \n2,1,1 . -,1 \n"
OBJECT = {"genre": "shakashaka", "grid": [[1, ".", "#"], [3.0, ".", "."]]}
RECORD = json.dumps(OBJECT)


@pytest.mark.parametrize(
    "text",
    [
        PZPRV3,
        PZPRV3.replace("\n", "/"),
        PZPRV3 + 'info:{\n "metadata": {"author": "A"}\n}\n',
        f"<https://puzz.link/p?{quote(PZPRV3.replace(chr(10), '/'))}>",
        f"https://puzz.link/p?{quote(PZPRV3)}&utm_source=mail",
    ],
)
def test_pzprv3_gives_the_clues_without_the_marks(text):
    assert read_one(text).grid == TAPA


@pytest.mark.parametrize(
    "text",
    [
        f"v:\n{PZPRV3}",
        f"v:hex/{PZPRV3.replace(chr(10), '/')}",
        f"https://puzz.link/p?type=editor&v:/{quote(PZPRV3.replace(chr(10), '/'))}",
        PZPRV3.replace("3\n3\n", "3\n3\nv:hex\n"),
    ],
)
def test_a_pzprv3_file_with_changed_rules_is_refused(text):
    assert "rule variant" in refusal(text)


def test_pzprv3_files_can_be_joined():
    text = f"pzprv3\nshakashaka\n2\n3\n1 . 5\n3 . .\n- 5 .\n. + 2\n{PZPRV3}{SHAKA_URL}"
    assert outline(text) == [(1, SHAKA), (9, TAPA), (16, SHAKA)]


def test_json_lines_go_on_past_a_broken_one():
    assert outline(f"{RECORD[:30]}\n{RECORD}\n{{}}\n") == [(1, None), (2, SHAKA), (3, None)]


def test_an_array_reports_the_line_of_each_item():
    text = f'[\n{RECORD},\n7,\n"{SHAKA_URL}"\n]'
    assert outline(text) == [(2, SHAKA), (3, None), (4, SHAKA)]


def test_comments_may_come_before_a_json_document():
    assert outline(f"// Week one\n{json.dumps(OBJECT, indent=1)}") == [(2, SHAKA)]


def test_an_array_that_was_cut_off_says_so():
    assert outline(f"[\n{RECORD},\n") == [(2, SHAKA), (2, None)]


def test_titles_come_out_safe_to_store_and_print():
    title = "\x1b[31mRed\x00\ud800\n dawn\x1b]0;x\x07\u202e"
    entry = read_one(json.dumps({**OBJECT, "title": title, "credit": "x" * 999}))
    assert (entry.title, len(entry.credit)) == ("Red dawn", 500)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("pzprv3\ntapa\n2\n2\n. .\n", "line 1: the pzprv3 file ends after 1 of its 2 rows"),
        ("pzprv3\ntapa\n2\n2\n. .\n.\n", "line 6: row 2 is short"),
        ("pzprv3\ntapa\ntwo\n2\n", "line 3: 'two' is not a number"),
        ('{"genre": "tapa"}', 'line 1: the object has no "grid"'),
        ('{"grid": [[1, 1], [1, 1]]}', 'line 1: the object has no "genre"'),
        ('{"genre": "tapa", "grid": [[1, true], [1, 1]]}', "line 1: row 1, column 2"),
        ('{"genre": "tapa", "grid": [[1, 1.2], [1, 1]]}', "line 1: row 1, column 2"),
        ('{"grid": [], "grid": [[]]}', 'line 1: the object has "grid" twice'),
        ('{\n"genre": tapa\n}', "line 2: the JSON is broken"),
        pytest.param("[" * 100_000, "line 1: the JSON is nested too deeply", id="deep"),
    ],
)
def test_a_damaged_file_is_refused_at_its_line(text, message):
    assert refusal(text).startswith(message)
