import html
import re

import polib
import pytest
from django.conf import settings as product
from django.test import Client
from django.utils import translation

from accounts.models import User
from accounts.names import sort_key
from accounts.preferences import update_settings
from frontend.script_sentences import modules
from frontend.templatetags.labels import capitalised
from puzzles.studio.own_puzzles import read_one
from shakaserver.http.script_comments import COMMENT, without_comments
from shakaserver.lib.downloads import PIECE_LENGTH, download
from tests.factories import PASSWORD, client_for, make_guest, make_player
from tests.rooms.helpers import make_room
from tests.rooms.sockets import Socket, cookie_of
from tests.support.pseudo_locale import save_catalogue

GERMAN = {
    (None, "Free play"): "Freies Spiel",
    (None, "Saved"): "Gespeichert",
    (None, "Reset your password"): "Neues Passwort",
    (None, "This frame is not JSON."): "Das ist kein JSON.",
    (None, "The API has no such path."): "Kein solcher Pfad.",
    (None, "line %(line)s: %(cause)s"): "Zeile %(line)s: %(cause)s",
    (None, "row %(row)s, column %(column)s"): "Reihe %(row)s, Spalte %(column)s",
    ("guest name", "%(adjective)s %(animal)s"): "Gast %(adjective)s %(animal)s",
}
ASKS_FOR_GERMAN = {"Accept-Language": "fr, de-AT;q=0.8, en;q=0.5"}


@pytest.fixture(autouse=True)
def _german(settings, tmp_path, db):
    entries = [polib.POEntry(msgctxt=c, msgid=key, msgstr=t) for (c, key), t in GERMAN.items()]
    save_catalogue(tmp_path, "de", entries)
    settings.LOCALE_PATHS = [*product.LOCALE_PATHS, tmp_path]
    settings.LANGUAGES = [*product.LANGUAGES, ("de", "Deutsch")]


def language_of(response):
    return re.search('<html lang="(.*?)"', response.text)[1]


def reader_of(code, make=make_player):
    return update_settings(make(), preferences={"language": code})


def catalogue_of(client, path):
    page = client.get(path, headers=ASKS_FOR_GERMAN).text
    return client.get(html.unescape(re.search('src="(/i18n/.*?)"', page)[1]))


def test_visitors_who_share_a_cached_page_each_get_their_own_language(client):
    asked = ["de", "en-US,de;q=0.9", "ja-JP", "tr", "fr", "", "*;q=x"]
    pages = [client.get("/", headers={"Accept-Language": each}) for each in asked]

    assert list(map(language_of, pages)) == ["de", "en-gb", "ja", "tr", *["en-gb"] * 3]
    assert ["Freies Spiel" in page.text for page in pages[:2]] == [True, False]
    assert {"Accept-Language", "Cookie"} <= set(pages[0]["Vary"].split(", "))


def test_a_visitors_switch_beats_the_browser_and_makes_no_guest(client):
    answer = client.post("/language/", {"language": "tr", "next": "/free/?genre=tapa"})

    assert answer.url == "/free/?genre=tapa"
    assert language_of(client.get("/nowhere/", headers=ASKS_FOR_GERMAN)) == "tr"
    assert not User.objects.exists()


def test_the_switch_refuses_other_sites_and_unknown_languages(client):
    elsewhere = {"Sec-Fetch-Site": "cross-site"}
    assert client.post("/language/", {"language": "tr"}, headers=elsewhere).status_code == 403
    assert client.post("/language/", {"language": "fr"}).status_code == 400
    assert client.post("/language/", {"language": "tr", "next": "//example.com/"}).url == "/"


@pytest.mark.parametrize("make", [make_player, make_guest])
def test_a_players_choice_follows_them_until_they_leave_it_to_the_browser(make):
    player = make()
    phone, laptop = client_for(player), client_for(player)

    phone.post("/language/", {"language": "de"}, format="multipart")
    assert language_of(laptop.get("/free/", headers={"Accept-Language": "tr"})) == "de"
    assert laptop.get("/api/v1/nowhere/").json()["detail"] == "Kein solcher Pfad."

    phone.patch("/api/v1/me/", {"preferences": {"language": ""}}, format="json")
    assert language_of(laptop.get("/free/", headers={"Accept-Language": "tr"})) == "tr"


def test_the_api_takes_a_variant_of_a_language_and_names_the_choices():
    api = client_for(make_player())
    known, unknown = (
        api.patch("/api/v1/me/", {"preferences": {"language": code}}, format="json").json()
        for code in ("en", "fr")
    )
    assert known["preferences"]["language"] == "en-gb"
    assert unknown["detail"].endswith("choose from en-gb, ja, tr, de.")


def test_a_visitors_choice_goes_into_the_account_that_they_make(client):
    client.post("/language/", {"language": "de"})
    client.post("/accounts/signup/", {"username": "ada", "password1": PASSWORD})
    assert User.objects.get().preferences["language"] == "de"


def test_the_desk_stays_in_english():
    staff = reader_of("de")
    User.objects.update(is_staff=True, is_superuser=True)
    assert language_of(client_for(staff).get("/admin/", headers=ASKS_FOR_GERMAN)) == "en-gb"


def test_mail_is_in_its_readers_language_whoever_asked_for_it(mailoutbox):
    asker = Client(headers={"Accept-Language": "tr"})
    asker.post("/accounts/password/reset/", {"email": reader_of("de").email})
    assert mailoutbox[0].subject == "[Shaka] Neues Passwort"


def test_each_player_in_a_room_reads_their_own_language(server_url):
    german, english = reader_of("de", make_guest), make_guest()
    code = make_room("race", german, english)
    sockets = [Socket(server_url, code, cookie_of(player)) for player in (german, english)]
    sockets.append(
        Socket(server_url, code, f"{cookie_of(english)}; {product.LANGUAGE_COOKIE_NAME}=de")
    )
    heard = []
    for socket in sockets:
        socket.connection.send("{")
        heard.append((socket.room["players"][0]["name"], socket.wait_for("error")["detail"]))
        socket.close()

    in_german = f"Gast {german.name}", "Das ist kein JSON."
    assert heard == [in_german, (german.name, "This frame is not JSON."), in_german]


def test_the_error_of_reading_a_puzzle_is_translated_in_all_its_parts():
    with translation.override("de"), pytest.raises(ValueError, match="Zeile 3: Reihe 2, Spalte 1"):
        read_one("shakashaka\n. . .\n7 . .\n. . .")


def test_a_long_download_stays_in_its_language():
    text = (translation.gettext("Saved") * PIECE_LENGTH for _ in range(4))
    with translation.override("de"):
        response = download(text, "file.txt", "text/plain")
    assert response.getvalue() == b"Gespeichert" * PIECE_LENGTH * 4


def test_a_page_is_sent_only_the_sentences_of_its_own_scripts(client):
    assert "/i18n/" not in client.get("/settings/").text
    assert "Gespeichert" in catalogue_of(client, "/settings/").text
    assert "Gespeichert" not in catalogue_of(client, "/free/").text


def test_a_catalogue_is_cached_by_its_address_alone(client):
    response = catalogue_of(client, "/settings/")

    assert response["Cache-Control"] == "public, max-age=86400"
    assert not re.search("Cookie|Language", response.get("Vary", ""))
    assert client.get("/i18n/nonesuch.js").status_code == 404


def test_scripts_lose_their_comments_but_no_line_and_no_text(client):
    source = modules()["lib/i18n"].read_bytes()
    served = client.get("/static/js/lib/i18n.js").getvalue()
    assert b"@typedef" in source
    assert b"@typedef" not in served
    assert served.count(b"\n") == source.count(b"\n")

    for path in modules().values():
        script = path.read_bytes()
        for comment in COMMENT.finditer(script):
            is_in_a_template = without_comments(script[: comment.start()]).count(b"`") % 2
            assert not is_in_a_template, path


@pytest.mark.parametrize(
    ("language", "names"),
    [
        ("tr", "Can Cüneyt Çağla Hüseyin ılgaz Irmak İlker ipek Oya Ömer Suna Şule"),
        ("en-gb", "Çağla Can Émile Eve İlker ipek Irmak Zoe"),
        ("ja", "あおい アキラ ガク かな きよし ｹﾝ"),
    ],
)
def test_names_are_sorted_by_the_readers_alphabet(language, names):
    with translation.override(language):
        assert sorted(set(names.split()), key=sort_key) == names.split()


def test_a_turkish_i_keeps_its_dot_as_a_capital():
    assert capitalised("idle") == "Idle"
    with translation.override("tr"):
        assert [capitalised(word) for word in ("ileri", "ılık")] == ["İleri", "Ilık"]


@pytest.mark.django_db
@pytest.mark.parametrize("path", ["/rooms/", "/clubs/", "/monthly/tapa/"])
def test_no_space_parts_two_japanese_sentences(client, path):
    page = client.get(path, headers={"Accept-Language": "ja"}).text

    assert "。" in page
    assert re.findall(r".{9}。\s+(?:\w|<strong|<a )", page) == []
