from django.template.loader import render_to_string
from django.utils import translation

CATALOG = "/i18n/de.js"


def test_only_a_page_in_another_language_loads_a_catalogue():
    assert "/i18n/" not in render_to_string("base.html")
    with translation.override("de"):
        assert f'<script defer src="{CATALOG}">' in render_to_string("base.html")


def test_a_catalogue_is_cached_by_its_address_alone(client):
    response = client.get(CATALOG)

    assert b"django.ngettext" in response.content
    assert response["Cache-Control"] == "public, max-age=3600"
    assert "Cookie" not in response.get("Vary", "")
    assert client.get(CATALOG, headers={"If-None-Match": response["ETag"]}).status_code == 304


def test_an_unknown_language_has_no_catalogue(client, db):
    assert client.get("/i18n/nonesuch.js").status_code == 404
