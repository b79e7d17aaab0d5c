"""A language whose catalogue has every extracted sentence in full-width letters.

A page in it shows an ASCII letter only where text is unmarked, or was marked but not extracted.
"""

import re
import shutil
import string
import subprocess
from contextlib import chdir
from pathlib import Path

import allauth
import django
from django.core.management import call_command
from django.test import override_settings

from scripts.tools import ROOT
from tests.support.programs import find_program

LANGUAGE = "qps"
PACKAGES = ["accounts", "frontend", "puzzles", "shakaserver"]
# The libraries' own sentences reach players too: months, form errors, allauth's labels.
LIBRARY_CATALOGUES = [
    Path(package.__file__).parent / folder / "LC_MESSAGES/django.po"
    for package, folder in [
        (django, "conf/locale/en"),
        (django, "contrib/auth/locale/en"),
        (allauth, "locale/en"),
    ]
]
HEADER = r"""msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\nPlural-Forms: nplurals=2; plural=n != 1;\n"
"""
FULL_WIDTH = {ord(letter): ord(letter) + 0xFEE0 for letter in string.ascii_letters}
NOT_WORDS = re.compile(r"(%(?:\(\w+\))?[a-z]|\{\w*\}|<[^>]*>|&\w+;|\\.)")


def pseudo(text):
    """Text in full-width letters, with its parameters, tags and escapes as they were."""
    parts = NOT_WORDS.split(text)
    parts[::2] = [part.translate(FULL_WIDTH) for part in parts[::2]]
    return "".join(parts)


def build_catalogues(folder):
    """Runs `makemessages` on a copy of the source. Returns the folder for LOCALE_PATHS."""
    find_program("xgettext")
    for package in PACKAGES:
        unwanted = shutil.ignore_patterns("__pycache__", "locale")
        shutil.copytree(ROOT / package, folder / package, ignore=unwanted)
    locale = folder / "locale"
    for domain, libraries in [("django", LIBRARY_CATALOGUES), ("djangojs", [])]:
        with chdir(folder), override_settings(LOCALE_PATHS=[locale]):
            call_command("makemessages", locale=[LANGUAGE], domain=domain, verbosity=0)
        extracted = locale / LANGUAGE / "LC_MESSAGES" / f"{domain}.po"
        keys = _run("msgcat", "--use-first", "--no-wrap", extracted, *libraries)
        catalogue = "\n".join([HEADER, *_translated_entries(keys)])
        _run("msgfmt", "--output-file", extracted.with_suffix(".mo"), "-", input=catalogue)
    return locale


def _translated_entries(catalogue):
    for entry in catalogue.replace('"\n"', "").split("\n\n"):
        fields = dict(re.findall(r'^(msgctxt|msgid|msgid_plural) "(.*)"$', entry, re.MULTILINE))
        if not fields.get("msgid"):
            continue
        translate = str if fields.get("msgctxt") == "date format" else pseudo
        if "msgid_plural" in fields:
            fields["msgstr[0]"] = translate(fields["msgid"])
            fields["msgstr[1]"] = translate(fields["msgid_plural"])
        else:
            fields["msgstr"] = translate(fields["msgid"])
        yield "".join(f'{name} "{text}"\n' for name, text in fields.items())


def _run(*command, input=None):
    return subprocess.check_output(command, input=input, encoding="utf-8")
