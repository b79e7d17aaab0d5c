"""The parts of a page that are rendered once, and then shown to everyone."""

import re

import pytest
from django.template.loader import render_to_string
from django.utils import translation

pytestmark = pytest.mark.django_db


def test_the_menu_marks_only_the_page_that_it_is_on(client):
    for path in ["/learn/shakashaka/", "/learn/tapa/"] * 2:
        page = client.get(path).text
        header = page[: page.index("</header>")]

        assert re.findall(r'href="([^"]+)" aria-current', header) == [path]


@pytest.mark.parametrize("template", ["shell/header.html", "library/report_dialog.html"])
def test_each_language_has_its_own_copy(template, monkeypatch):
    def in_language(text):
        return f"[{translation.get_language()}]"

    monkeypatch.setattr("django.template.base.gettext_lazy", in_language)
    for language, other in [("ja", "tr"), ("tr", "ja")]:
        with translation.override(language):
            html = render_to_string(template)

        assert f"[{language}]" in html
        assert f"[{other}]" not in html
