"""Refreshes, compiles and checks the catalogues in `shakaserver/locale`, one for each language."""

import argparse
import re
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path

import django
import polib
from django.conf import settings
from django.core.management import call_command
from django.test import override_settings

from scripts.tools import ROOT

LOCALE = ROOT / "shakaserver" / "locale"
PACKAGES = ["accounts", "frontend", "puzzles", "shakaserver"]
PARAMETER = re.compile(r"%%|%(?:\(\w+\))?[.\d]*[a-z]|%|\{\w*\}")
TAG = re.compile(r"</?[a-z][^>]*>")


def catalogue_path(language: str, locale: Path = LOCALE) -> Path:
    return locale / language / "LC_MESSAGES" / "django.po"


def languages() -> list[str]:
    return sorted(path.parents[1].name for path in LOCALE.glob("*/LC_MESSAGES/django.po"))


def extract() -> list[polib.POEntry]:
    """Every marked sentence. `makemessages` keeps JavaScript's apart, and here they are joined."""
    entries: dict[tuple[str | None, str], polib.POEntry] = {}
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for package in PACKAGES:
            unwanted = shutil.ignore_patterns("__pycache__", "locale", "migrations")
            shutil.copytree(ROOT / package, package, ignore=unwanted)
        for domain in ("django", "djangojs"):
            with override_settings(LOCALE_PATHS=[Path(folder, "locale")]):
                call_command(
                    "makemessages", locale=["xx"], domain=domain, add_location="file", verbosity=0
                )
            for entry in polib.pofile(f"locale/xx/LC_MESSAGES/{domain}.po"):
                first = entries.setdefault(_key(entry), entry)
                if first is not entry:
                    first.occurrences += entry.occurrences
                    first.comment = first.comment or entry.comment
                    first.msgid_plural = first.msgid_plural or entry.msgid_plural
    return list(entries.values())


def refresh(path: Path, source: list[polib.POEntry]) -> None:
    """Adds new sentences and drops those that are gone. Translations and their notes stay."""
    old = polib.pofile(path) if path.exists() else _new_catalogue(path.parents[1].name)
    known = {_key(entry): entry for entry in old}
    new = polib.POFile(wrapwidth=0)
    new.header, new.metadata = old.header, old.metadata
    for found in source:
        before = known.get(_key(found), polib.POEntry())
        entry = polib.POEntry(
            msgctxt=found.msgctxt,
            msgid=found.msgid,
            msgid_plural=found.msgid_plural,
            comment=found.comment,
            occurrences=found.occurrences[:3],
            tcomment=before.tcomment,
        )
        if found.msgid_plural:
            forms = range(_plural_count(old))
            entry.msgstr_plural = {n: before.msgstr_plural.get(n, before.msgstr) for n in forms}
        else:
            entry.msgstr = before.msgstr or before.msgstr_plural.get(0, "")
        if before.fuzzy or (any(_forms(before)) and before.msgid_plural != found.msgid_plural):
            entry.flags = ["fuzzy"]
        new.append(entry)
    path.parent.mkdir(parents=True, exist_ok=True)
    new.save(str(path))


def compile_catalogue(language: str) -> None:
    path = catalogue_path(language)
    polib.pofile(path).save_as_mofile(str(path.with_suffix(".mo")))


def faults(path: Path, source: list[polib.POEntry]) -> Iterator[str]:
    catalogue = polib.pofile(path)
    known = {_key(entry): entry for entry in catalogue if not entry.obsolete}
    for found in source:
        entry = known.get(_key(found))
        if entry is None or entry.msgid_plural != found.msgid_plural:
            yield f"not in the catalogue, so refresh it: {found.msgid!r}"
        elif fault := _fault(entry, _plural_count(catalogue)):
            yield f"{fault}: {found.msgid!r}"
    compiled = path.with_suffix(".mo")
    if not compiled.exists() or compiled.read_bytes() != catalogue.to_binary():
        yield f"{compiled.name} is out of date, so compile it"


def _fault(entry: polib.POEntry, plural_count: int) -> str | None:
    forms = _forms(entry)
    english = entry.msgid_plural or entry.msgid
    if not all(forms) or len(forms) != (plural_count if entry.msgid_plural else 1):
        return "not translated"
    if entry.fuzzy:
        return "fuzzy"
    # One form of several may leave out what the English singular does, such as the count.
    allowed = [_parameters(english), *([_parameters(entry.msgid)] if len(forms) > 1 else [])]
    if _parameters(forms[-1]) != allowed[0] or any(_parameters(f) not in allowed for f in forms):
        return "mismatched parameters"
    if any(Counter(TAG.findall(form)) != Counter(TAG.findall(english)) for form in forms):
        return "mismatched tags"
    return None


def _parameters(text: str) -> set[str]:
    return set(PARAMETER.findall(text)) - {"%%"}


def _key(entry: polib.POEntry) -> tuple[str | None, str]:
    return entry.msgctxt, entry.msgid


def _forms(entry: polib.POEntry) -> list[str]:
    return list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]


def _plural_count(catalogue: polib.POFile) -> int:
    return int(re.findall(r"nplurals=(\d+)", catalogue.metadata["Plural-Forms"])[0])


def _new_catalogue(language: str) -> polib.POFile:
    djangos = polib.pofile(catalogue_path(language, Path(django.__file__).parent / "conf/locale"))
    catalogue = polib.POFile()
    catalogue.metadata = {
        "Language": language,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": djangos.metadata["Plural-Forms"],
    }
    return catalogue


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m scripts.translations", description=__doc__)
    parser.add_argument("action", choices=["refresh", "compile", "check"])
    parser.add_argument("languages", nargs="*", help="such as ja or pt_BR (default: all)")
    arguments = parser.parse_args()
    settings.configure()
    django.setup()
    source = [] if arguments.action == "compile" else extract()
    found: list[str] = []
    for language in arguments.languages or languages():
        if arguments.action == "refresh":
            refresh(catalogue_path(language), source)
        if arguments.action == "check":
            found += [f"{language}: {fault}" for fault in faults(catalogue_path(language), source)]
        else:
            compile_catalogue(language)
    for fault in found:
        print(fault)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
