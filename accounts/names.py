"""What players may call themselves, and the order of names."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext_lazy as _

LONGEST_NAME = 40
# Controls, invisible formatting, surrogates, private use, and line and paragraph breaks.
REFUSED_CATEGORIES = {"Cc", "Cf", "Cs", "Co", "Zl", "Zp"}
# Persian, the Indic scripts and emoji are spelt with these.
JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"
# Unicode files these as letters or symbols, but they draw nothing.
BLANKS = "\u115f\u1160\u3164\uffa0\N{BRAILLE PATTERN BLANK}"
MOST_MARKS_IN_A_ROW = 6
# Each of Turkish's own letters comes after all the words of the letter before it.
TURKISH_ORDER = {
    ord(letter): f"{before}~"
    for before, letters in zip("cghosu", ["Çç", "Ğğ", "Iı", "Öö", "Şş", "Üü"], strict=True)
    for letter in letters
}
KATAKANA_AS_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}

# ASCII rules out look-alike letters, and folds case the same way in every database. With no
# space, colon or @, a name cannot pass for a guest's or for an email address.
validate_name = RegexValidator(
    r"\A[A-Za-z0-9._-]+\Z",
    _("Use only the letters A to Z, digits, full stops, hyphens and underscores."),
)


def sort_key(name: str) -> tuple[str, str]:
    """The reader's alphabetical order, whatever the case or width. Kanji go by their codes."""
    name = unicodedata.normalize("NFKC", name)
    if get_language() == "tr":
        name = name.translate(TURKISH_ORDER)
    letters = unicodedata.normalize("NFD", name.casefold().translate(KATAKANA_AS_HIRAGANA))
    return "".join(char for char in letters if not unicodedata.combining(char)), letters


def clean_name(text: str, longest: int = LONGEST_NAME) -> str:
    """A name in any script, in NFC and with single spaces. It may come back empty."""
    for char in text:
        if unicodedata.category(char) in REFUSED_CATEGORIES and char not in JOINERS:
            message = _("A name cannot hold the invisible or control character %(code)s.")
            raise ValidationError(message % {"code": f"U+{ord(char):04X}"})
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if len(name) > longest:
        too_long = ngettext(
            "A name has at most %(count)d character.",
            "A name has at most %(count)d characters.",
            longest,
        )
        raise ValidationError(too_long % {"count": longest})
    classes = "".join(unicodedata.category(char)[0] for char in name if char not in BLANKS)
    if name and not re.search("[LNPS]", classes):
        raise ValidationError(_("A name needs a character that can be seen."))
    if "M" * (MOST_MARKS_IN_A_ROW + 1) in classes.replace("C", ""):
        raise ValidationError(_("This name piles too many accents on one letter."))
    return name
