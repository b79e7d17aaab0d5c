import pytest

from puzzles.engine.board import as_grid
from puzzles.genres import get_genre
from tests.formats.samples import SHAKA, TAPA, outline, read_one, refusal

TYPED = "tapa\n. 3 .\n. . .\n1,1,2 . 1,?\n"


@pytest.mark.parametrize(
    "text",
    [
        TYPED.replace("\n", "\r"),
        TYPED.replace("\n", "\n\n"),
        TYPED.replace(" ", "\xa0"),
        TYPED.replace(" ", "\t\t"),
        TYPED.replace(" ", "\t").replace("\n", "\t\n"),
        TYPED.replace(" ", ""),
        TYPED.replace(",", ", "),
        f"```\n{TYPED}```\n",
        "TAPA\n_ 3 _\n- - -\n211 - ?1",
        "tapa\t\t\n\t3\t\n\t\t\n1,1,2\t\t1,?\n",
        'tapa,,\n,3.0,\n,,\n"1,1,2",,"1,?"\n',
        '"tapa","",""\n"","3",""\n"","",""\n"1,1,2","","1,?"\n',
        "sep=;\nNo. 4;;\n;;\ntapa;;\n;3;\n;;\n1,1,2;;1,?\n",
        "tapa\n.;3;.;\n.;.;.;\n112;.;1?;\n",
        TYPED.removeprefix("tapa\n"),
    ],
)
def test_a_grid_reads_the_same_however_it_was_typed_or_saved(text):
    assert read_one(text).grid == TAPA


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_a_title_and_a_credit_survive_their_encoding(encoding):
    entry = read_one(f"Café, no. 3\nby Zoë\n{TYPED}".encode(encoding))
    assert (entry.title, entry.credit, entry.grid) == ("Café, no. 3", "Zoë", TAPA)


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("かんたん", "cp932"),
        ("作者 山田太郎", "cp932"),
        ("Größe 10×10", "cp1252"),
        ("Пазл", "utf-8"),
        ("Пазл", "utf-16-le"),
        ("Пазл", "utf-32-be"),
    ],
)
def test_an_encoding_is_recognised_without_a_byte_order_mark(title, encoding):
    assert read_one(f"{title}\n{TYPED}".encode(encoding)).title == title


@pytest.mark.parametrize(("title", "encoding"), [("Пазл дня", "cp1251"), ("Łódź nocą", "cp1250")])
def test_a_grid_is_read_in_any_windows_code_page(title, encoding):
    assert read_one(f"{title}\n{TYPED}".encode(encoding)).grid == TAPA


@pytest.mark.parametrize("separator", ",;\t")
def test_a_line_of_separators_is_a_row_even_at_the_edge(separator):
    text = ",\n2,\n,\n".replace(",", separator)
    assert read_one(text, get_genre("tapa")).grid == as_grid(["..", "2.", ".."])


def test_control_characters_do_not_make_a_file_binary():
    entry = read_one(f"\x1b[1mBold\x1b[0m\n{TYPED}\x1a".encode())
    assert (entry.title, entry.grid) == ("Bold", TAPA)


def test_a_file_holds_several_grids_and_a_bad_one_stops_no_other():
    text = f"{TYPED}\nSecond\ntapa\n. .\n. 9\n\nshakashaka\n1.x\n3..\n"
    assert outline(text) == [(1, TAPA), (9, None), (11, SHAKA)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tapa\n. .\n\n. . .\n", "line 4: row 2 is long"),
        ("tapa\n. . .\n. . .\nabc . .\n", "line 4: row 3, column 1"),
        ("tapa\n. .\nsome words here\n. .\n", "line 3: row 2 is long"),
        ("nurikabe\n. 5\n. .\n", "line 1: the genre 'nurikabe' is not supported"),
        (". 2\n. .\n", "line 1: the grid could be of either genre"),
        ("tapa\n" + "....\n" * 4 + "\n" + "....\n" * 4, "line 7: this could be a second grid"),
        ("tapa\n" + "..\n" * 51, "line 1: the grid has 51 rows, over the size limit"),
        ("tapa,\nMy title,\n,\n2,\n,\n", "line 3: this empty row could be part of the grid"),
        ("tapa,\n2,\n,2\n,\nby Ada,\n", "line 4: this empty row could be part of the grid"),
        ("tapa\n", "line 1: the grid has no rows"),
        (b"PK\x03\x04", "it is not text but a workbook"),
    ],
)
def test_a_doubtful_grid_is_refused_at_its_line(text, message):
    assert refusal(text).startswith(message)
