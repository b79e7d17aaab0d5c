"""A language whose catalogue has every extracted sentence in full-width letters.

A page in it shows an ASCII letter only where text is unmarked, or was marked but not extracted.
"""

import re
import string
from functools import cache
from pathlib import Path

import allauth
import django
import polib

from scripts import translations
from tests.support.programs import find_program

LANGUAGE = "qps"
# The libraries' own sentences reach players too: months, form errors, allauth's labels.
LIBRARY_CATALOGUES = [
    Path(package.__file__).parent / folder / "LC_MESSAGES/django.po"
    for package, folder in [
        (django, "conf/locale/en"),
        (django, "contrib/auth/locale/en"),
        (allauth, "locale/en"),
    ]
]
FULL_WIDTH = {ord(letter): ord(letter) + 0xFEE0 for letter in string.ascii_letters}
NOT_WORDS = re.compile(r"(%(?:\(\w+\))?[a-z]|\{\w*\}|<[^>]*>|&\w+;)")


def pseudo(text):
    """Text in full-width letters, with its parameters and tags as they were."""
    parts = NOT_WORDS.split(text)
    parts[::2] = [part.translate(FULL_WIDTH) for part in parts[::2]]
    return "".join(parts)


@cache
def marked_sentences():
    find_program("xgettext")
    return translations.extract()


def build_catalogue(locale):
    libraries = [entry for path in LIBRARY_CATALOGUES for entry in polib.pofile(path)]
    entries = {(each.msgctxt, each.msgid): each for each in [*libraries, *marked_sentences()]}
    save_catalogue(locale, LANGUAGE, map(_translated, entries.values()))
    return locale


def save_catalogue(locale, language, entries):
    catalogue = polib.POFile()
    catalogue.metadata = {
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": "nplurals=2; plural=n != 1;",
    }
    catalogue.extend(entries)
    path = translations.catalogue_path(language, locale)
    path.parent.mkdir(parents=True)
    catalogue.save(path)
    catalogue.save_as_mofile(path.with_suffix(".mo"))
    return path


def _translated(entry):
    translate = str if entry.msgctxt == "date format" else pseudo
    key = {"msgctxt": entry.msgctxt, "msgid": entry.msgid, "msgid_plural": entry.msgid_plural}
    if entry.msgid_plural:
        forms = {0: translate(entry.msgid), 1: translate(entry.msgid_plural)}
        return polib.POEntry(**key, msgstr_plural=forms)
    return polib.POEntry(**key, msgstr=translate(entry.msgid))
