import gzip

import pytest

from shakaserver.config.static_version import static_version

MODULE = "/static/js/lib/api.js"
GZIP = {"Accept-Encoding": "gzip"}


def test_a_module_is_compressed_and_typed_as_javascript(client):
    response = client.get(MODULE, headers=GZIP)

    assert response["Content-Type"].startswith("text/javascript")
    assert b"export" in gzip.decompress(response.getvalue())


def test_empty_and_partial_answers_are_not_compressed(client):
    unchanged = {"If-None-Match": client.head(MODULE)["ETag"]}

    assert client.get(MODULE, headers=GZIP | unchanged).getvalue() == b""
    assert len(client.get(MODULE, headers=GZIP | {"Range": "bytes=0-9"}).getvalue()) == 10


@pytest.mark.parametrize(("name", "text"), [("a.js", "2"), ("b.js", "1")])
def test_changing_or_renaming_any_file_changes_the_version(tmp_path, name, text):
    (tmp_path / "a.js").write_text("1")
    before = static_version(tmp_path)
    assert static_version(tmp_path) == before

    (tmp_path / "a.js").rename(tmp_path / name).write_text(text)

    assert static_version(tmp_path) != before


def test_pages_are_compressed_and_allow_nothing_inline(client, db):
    response = client.get("/", headers=GZIP)

    assert response["Content-Encoding"] == "gzip"
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]
