from urllib.parse import quote

import pytest

from puzzles.engine.board import as_grid
from puzzles.formats.links import write_url
from puzzles.genres import get_genre
from tests.formats.samples import SHAKA, SHAKA_URL, TAPA, TAPA_URL, outline, read_one, refusal


def test_links_are_written_width_first():
    assert write_url(get_genre("shakashaka"), SHAKA) == SHAKA_URL
    assert write_url(get_genre("tapa"), TAPA) == TAPA_URL


def test_a_body_that_ends_in_a_full_stop_gets_a_closing_slash():
    url = write_url(get_genre("shakashaka"), as_grid(["..", ".#"]))
    assert url == "https://puzz.link/p?shakashaka/2/2/i./"


@pytest.mark.parametrize(
    "text",
    [
        f"<{TAPA_URL}>",
        f"Try this one ({TAPA_URL}).",
        f"Try {TAPA_URL}.",
        f"**{TAPA_URL}**!",
        f"“{TAPA_URL}”",
        f"[{TAPA_URL}]({TAPA_URL})",
        f"{TAPA_URL}/?utm_source=chat#top",
        f"https://mail.example/?url={quote(TAPA_URL, safe='')}&data=1",
        "https://puzz.link/p?tapa%2F3%2F3%2Fg3jbmga6=&fbclid=abc",
        "http://pzv.jp/p.html?type=player&amp;tapa_play/3/3/g3jbmga6/",
        "tapa_edit/3/3/g3jc1ga1",
        TAPA_URL.upper(),
        "tapa/b/3/3/g3jbmga6",
        "https://puzz.link/p?tapa/b/3/3/g3jbmga6",
        f"問題は{TAPA_URL}です。",
    ],
)
def test_every_spelling_of_a_link_is_one_puzzle(text):
    entry = read_one(text)
    assert write_url(entry.genre, entry.grid) == TAPA_URL


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("shakashaka/2/2/i", "ends before the board is full"),
        ("tapa/2/2/ia", "ends before the board is full"),
        ("tapa/2/2/j3", "too long"),
        ("tapa/2/2/k", "too long"),
        ("shakashaka/2/2/gfh", "unknown character 'f'"),
        ("tapa/2/2/g!i", "unknown character '!'"),
        ("tapa/2/2/azi", "5,5 is impossible"),
        ("tapa/v:x/2/2/j", "rule variant"),
        ("tapa/v:/b/2/2/j", "rule variant"),
        ("tapa/5x5/j", "no size"),
        ("tapa/1/2/h", "under the size limit"),
        ("https://puzz.link/p?tapa/6", "no size"),
        ("https://example.com/list.html", "no puzzle in this link"),
    ],
)
def test_a_damaged_link_is_refused_with_its_cause(text, cause):
    assert cause in refusal(text)


def test_a_list_goes_on_past_bad_lines_and_skips_comments():
    text = f"# My list\n{SHAKA_URL}\n\nnot a link\ntapa/3/3/g\n{TAPA_URL}\n"
    assert outline(text) == [(2, SHAKA), (5, None), (6, TAPA)]
