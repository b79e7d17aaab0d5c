import asyncio
import gzip

import httpx
import pytest
from django.core.handlers.wsgi import WSGIHandler

from shakaserver.config.static_version import static_version
from shakaserver.http.static_cache import StaticCache
from shakaserver.http.wsgi_bridge import WSGIBridge

MODULE = "/static/js/lib/api.js"
GZIP = {"Accept-Encoding": "gzip"}


class Site:
    """The cache in front of Django, and the paths that got through to Django."""

    def __init__(self):
        self.reached = []
        bridge = WSGIBridge(WSGIHandler(), threads=2)

        async def django(scope, receive, send):
            self.reached.append(scope["path"])
            await bridge(scope, receive, send)

        self.transport = httpx.ASGITransport(StaticCache(django))

    def crowd(self, people, path=MODULE, method="GET", scheme="http", **headers):
        async def ask():
            url = f"{scheme}://testserver{path}"
            named = {name.replace("_", "-"): value for name, value in headers.items()}
            async with httpx.AsyncClient(transport=self.transport, headers=named) as http:
                return await asyncio.gather(*(http.request(method, url) for _ in range(people)))

        return asyncio.run(ask())

    def ask(self, *args, **kwargs):
        return self.crowd(1, *args, **kwargs)[0]


def test_django_compresses_a_file_once_for_a_crowd_and_for_all_who_come_later():
    site = Site()

    answers = [*site.crowd(5), site.ask(f"{MODULE}?again")]
    head = site.ask(method="HEAD")

    assert site.reached == [MODULE]
    for answer in answers:
        assert "export" in answer.text
        assert answer.headers == head.headers
        assert answer.num_bytes_downloaded == int(head.headers["Content-Length"])
    assert head.headers["Content-Encoding"] == "gzip"
    assert head.headers["Vary"] == "Accept-Encoding"
    assert head.headers["X-Content-Type-Options"] == "nosniff"


def test_a_kept_file_suits_clients_that_want_it_plain_in_part_or_only_if_changed():
    site = Site()
    whole = site.ask()
    etag, modified = whole.headers["ETag"], whole.headers["Last-Modified"]

    assert site.ask(if_none_match=etag).status_code == 304
    assert site.ask(if_modified_since=modified).status_code == 304
    assert site.ask(if_none_match='"other"', if_modified_since=modified).text == whole.text
    assert site.reached == [MODULE]
    plain = site.ask(accept_encoding="identity")
    assert (plain.num_bytes_downloaded, plain.text) == (len(whole.content), whole.text)
    assert site.ask(range="bytes=0-9").content == whole.content[:10]
    assert site.ask(method="POST").status_code == 405


def test_a_kept_file_is_still_served_only_over_https(settings):
    settings.SECURE_SSL_REDIRECT, settings.SECURE_HSTS_SECONDS = True, 60
    site = Site()

    assert site.ask(scheme="https").headers["Strict-Transport-Security"] == "max-age=60"
    assert site.ask().headers["Location"] == f"https://testserver{MODULE}"


def test_a_missing_file_is_not_kept_and_under_debug_no_file_is(settings, tmp_path):
    settings.STATICFILES_DIRS = [tmp_path]
    site = Site()
    assert site.ask("/static/new.css").status_code == 404
    (tmp_path / "new.css").write_text("one")
    assert site.ask("/static/new.css").text == "one"

    settings.DEBUG = True
    (tmp_path / "new.css").write_text("two")

    assert site.ask("/static/new.css").text == "two"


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
