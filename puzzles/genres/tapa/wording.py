"""Phrases that the explanations share."""

from collections.abc import Sequence
from typing import NamedTuple

from puzzles.engine.board import cell_name
from puzzles.genres.tapa.position import Position

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Reason(NamedTuple):
    """Some words, and the cells that they rest on."""

    text: str
    because: int


def number(count: int) -> str:
    return NUMBERS[count] if count < len(NUMBERS) else str(count)


def counted(count: int, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def opening(phrase: str) -> str:
    return phrase[0].upper() + phrase[1:]


def state(shade: bool) -> str:
    return "shaded" if shade else "unshaded"


def place(position: Position, bit: int) -> str:
    return cell_name(position.frame.cell(bit))


def clue_name(position: Position, bit: int) -> str:
    return f"the {position.clues[bit].text} at {place(position, bit)}"


def runs(clue: str) -> str:
    """What a clue asks for, such as "runs of 1 and 3"."""
    parts = clue.split(",")
    if "?" in parts:
        return "run" if len(parts) == 1 else f"{number(len(parts))} runs"
    if len(parts) == 1:
        return "one shaded cell" if clue == "1" else f"run of {clue}"
    if len(set(parts)) == 1:
        return f"{number(len(parts))} runs of {parts[0]}"
    return f"runs of {listed(parts)}"


def agreeing(ways: int, shade: bool, target: str) -> str:
    """Say that all of some ways just mentioned treat a cell alike."""
    subject = {1: "that way", 2: "both ways"}.get(ways, f"all {number(ways)} ways")
    ending = "s" if ways == 1 else ""
    action = f"shade{ending} {target}" if shade else f"leave{ending} {target} unshaded"
    return f"{subject} {action}"
