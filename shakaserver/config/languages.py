"""The languages on offer: English, and each that has a catalogue."""

from pathlib import Path

from django.utils.translation import get_language_info, to_language


def offered_languages(english: str, locale: Path) -> list[tuple[str, str]]:
    """Codes, each with the language's name for itself."""
    compiled = sorted(locale.glob("*/LC_MESSAGES/django.mo"))
    codes = [to_language(path.parents[1].name) for path in compiled]
    return [
        (english, "English"),
        *((code, get_language_info(code)["name_local"]) for code in codes),
    ]
