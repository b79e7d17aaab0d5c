"""Small pieces of English that messages share."""

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def in_words(number: int) -> str:
    """A number as prose has it: a word up to ten, and digits above."""
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def counted(number: int, noun: str, *, prose: bool = False) -> str:
    amount = in_words(number) if prose else f"{number:,}"
    return f"{amount} {noun}{'' if number == 1 else 's'}"
