import polib
import pytest
from django.utils import translation

from accounts.guest_names import ADJECTIVES, ANIMALS
from frontend.script_sentences import keys_in, modules
from scripts import translations
from tests.support.pseudo_locale import marked_sentences, save_catalogue

HINTS = {"msgid": "One hint for <b>%(name)s</b>", "msgid_plural": "%(n)s for <b>%(name)s</b>"}


@pytest.mark.parametrize("language", translations.languages())
def test_each_catalogue_is_whole_and_compiled(language):
    path = translations.catalogue_path(language)
    assert list(translations.faults(path, marked_sentences())) == []


@pytest.mark.parametrize("language", translations.languages())
def test_no_two_guests_names_are_translated_alike(language):
    with translation.override(language):
        for words in (ADJECTIVES, ANIMALS):
            assert len(set(map(str, words))) == len(words)


@pytest.mark.parametrize(
    ("one", "many", "flags", "fault"),
    [
        ("<b>%(name)s</b> 1", "<b>%(name)s</b> %(n)s", [], None),
        ("<b>%(name)s</b> %(n)s", "<b>%(name)s</b> %(n)s", [], None),
        ("<b>%(name)s</b> 1", "", [], "not translated"),
        ("<b>%(name)s</b> 1", "<b>%(name)s</b> %(n)s", ["fuzzy"], "fuzzy"),
        ("<b>%(name)s</b> 1", "<b>%(name)s</b>", [], "mismatched parameters"),
        ("<b>%(ad)s</b> 1", "<b>%(name)s</b> %(n)s", [], "mismatched parameters"),
        ("<b>%(name)s</b> 1", "<b>%(name)s</b> %%(n)s %", [], "mismatched parameters"),
        ("<b>%(name)s 1", "<b>%(name)s</b> %(n)s", [], "mismatched tags"),
    ],
)
def test_the_check_names_an_entrys_fault(tmp_path, one, many, flags, fault):
    entry = polib.POEntry(**HINTS, msgstr_plural={0: one, 1: many}, flags=flags)
    found = translations.faults(save_catalogue(tmp_path, "xx", [entry]), [polib.POEntry(**HINTS)])
    assert [each.partition(":")[0] for each in found] == ([fault] if fault else [])


def test_the_check_notices_a_new_sentence_and_an_edit_that_was_not_compiled(tmp_path):
    path = save_catalogue(tmp_path, "xx", [polib.POEntry(msgid="Start", msgstr="Los")])
    path.write_text(path.read_text().replace("Los", "Anfang"))

    assert list(translations.faults(path, [polib.POEntry(msgid="Stop")])) == [
        "not in the catalogue, so refresh it: 'Stop'",
        "django.mo is out of date, so compile it",
    ]


def test_a_refresh_keeps_translations_and_drops_what_is_gone(tmp_path):
    old = [polib.POEntry(msgid="Start", msgstr="Los"), polib.POEntry(msgid="Gone", msgstr="Weg")]
    path = save_catalogue(tmp_path, "xx", old)

    translations.refresh(path, [polib.POEntry(msgid="New"), polib.POEntry(msgid="Start")])

    assert [(e.msgid, e.msgstr) for e in polib.pofile(path)] == [("New", ""), ("Start", "Los")]


def test_a_page_can_be_sent_every_sentence_that_gettext_finds_in_a_script():
    in_scripts = {
        entry.msgid_with_context
        for entry in marked_sentences()
        if any(file.endswith(".js") for file, _ in entry.occurrences)
    }
    assert {key for path in modules().values() for key in keys_in(path)} == in_scripts
