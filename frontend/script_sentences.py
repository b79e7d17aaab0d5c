"""The sentences that a page's scripts can say, so that the page is sent no others."""

import json
import re
from ast import literal_eval
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from django.utils.translation.trans_real import DjangoTranslation
from django.views.i18n import JavaScriptCatalog

SCRIPTS = Path(__file__).resolve().parent / "static" / "js"

_STRING = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
_TEXT = rf"(?:{_STRING})(?:\s*\+\s*(?:{_STRING}))*"
_CALL = re.compile(rf"\b(?:pgettext\(\s*({_TEXT}),|n?gettext\()\s*({_TEXT})")
_IMPORT = re.compile(r"""(?:\bfrom |\bimport[ (])["`](\.[^"`]+)["`]""")
_COMMENT_LINES = re.compile(r"^\s*(?:/\*|\*).*", re.MULTILINE)


@cache
def modules() -> dict[str, Path]:
    """By names such as `rooms/page`."""
    paths = sorted(SCRIPTS.rglob("*.js"))
    return {path.relative_to(SCRIPTS).with_suffix("").as_posix(): path for path in paths}


@lru_cache(maxsize=256)
def catalogue_script(language: str, entries: tuple[str, ...]) -> str:
    """What `lib/i18n.js` reads, for these modules and all that they may import."""
    keys = {key for path in _reach(modules()[name] for name in entries) for key in keys_in(path)}
    plural, known = _catalogue(language)
    sentences = {key: known[key] for key in sorted(keys) if key in known}
    text = json.dumps(sentences, ensure_ascii=False, separators=(",", ":"))
    return f"globalThis.catalogue = {{plural: (n) => Number({plural}), sentences: {text}}};"


@cache
def keys_in(path: Path) -> frozenset[str]:
    """As gettext has them, with U+0004 after a context."""
    calls = _CALL.findall(path.read_text(encoding="utf-8"))
    return frozenset("\x04".join(_value(text) for text in call if text) for call in calls)


@cache
def _catalogue(language: str) -> tuple[str, dict[str, str | list[str]]]:
    view = JavaScriptCatalog()
    view.translation = DjangoTranslation(language)
    return str(view.get_plural() or "n != 1"), view.get_catalog()


def _reach(entries: Iterable[Path]) -> set[Path]:
    found, waiting = set(), list(entries)
    while waiting:
        if (path := waiting.pop()) not in found:
            found.add(path)
            waiting += _imports_of(path)
    return found


@cache
def _imports_of(path: Path) -> list[Path]:
    """A computed import, such as a genre's, stands for each file that it could name."""
    code = _COMMENT_LINES.sub("", path.read_text(encoding="utf-8"))
    patterns = [re.sub(r"\$\{.*?\}", "*", address) for address in _IMPORT.findall(code)]
    return [found.resolve() for pattern in patterns for found in path.parent.glob(pattern)]


def _value(text: str) -> str:
    return "".join(literal_eval(string) for string in re.findall(_STRING, text))
