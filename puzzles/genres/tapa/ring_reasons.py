"""Why one clue, or a pair of them, settles a cell."""

from puzzles.engine.budget import Budget
from puzzles.genres.tapa.clues import RING_LENGTH, UNKNOWN, clues_by_window
from puzzles.genres.tapa.frame import bits
from puzzles.genres.tapa.position import Position
from puzzles.genres.tapa.techniques import overlapping_clues
from puzzles.genres.tapa.wording import (
    Reason,
    agreeing,
    clue_name,
    counted,
    number,
    opening,
    place,
    runs,
)

SITES = {3: "in a corner", 5: "on the edge"}
FEW = 4


def ring_reason(position: Position, bit: int, shade: bool, budget: Budget) -> Reason | None:
    """Use the clue with the fewest arrangements, of those that settle the cell."""
    options = [
        (len(ways), clue)
        for clue in bits(position.frame.around(bit) & position.clue_cells)
        if _agree(ways := position.arrangements(position.clues[clue]), bit, shade)
    ]
    if not options:
        return None
    _, clue = min(options)
    sentence = _shading_sentence if shade else _dotting_sentence
    return Reason(opening(sentence(position, clue, bit)), _seen_by(position, clue))


def pair_reason(position: Position, bit: int, shade: bool, budget: Budget) -> Reason | None:
    """Tell how a neighbour thins out the arrangements of a clue beside the cell."""
    options = [
        (len(position.arrangements(position.clues[clue])), len(suited), clue, neighbour)
        for pair in overlapping_clues(position)
        for clue, neighbour in (pair, pair[::-1])
        if position.clues[clue].ring & bit
        and _agree(suited := _suited(position, clue, neighbour), bit, shade)
    ]
    if not options:
        return None
    ways, left, clue, neighbour = min(options)
    text = (
        f"{opening(clue_name(position, clue))} fits in {counted(ways, 'way')}, but only "
        f"{number(left)} of them also {'suits' if left == 1 else 'suit'} "
        f"{clue_name(position, neighbour)}. {opening(agreeing(left, shade, place(position, bit)))}."
    )
    return Reason(text, _seen_by(position, clue) | _seen_by(position, neighbour))


def _agree(ways: list[int], bit: int, shade: bool) -> bool:
    return {bool(way & bit) for way in ways} == {shade}


def _suited(position: Position, clue: int, neighbour: int) -> list[int]:
    one, other = position.clues[clue], position.clues[neighbour]
    views = {way & one.ring for way in position.arrangements(other)}
    return [way for way in position.arrangements(one) if way & other.ring in views]


def _seen_by(position: Position, clue: int) -> int:
    """A clue, and what is known of its ring."""
    return clue | position.clues[clue].ring & ~position.blank


def _shading_sentence(position: Position, clue: int, bit: int) -> str:
    ring = position.clues[clue].ring
    free = ring & (position.shaded | position.blank)
    if position.arrangements(position.clues[clue]) != [free]:
        return _every_way_sentence(position, clue, bit, shade=True)
    name, room = clue_name(position, clue), free.bit_count()
    if room == RING_LENGTH:
        reason = f"{name} needs all eight cells around it"
    elif free == ring:
        reason = f"{name} is {SITES[room]} and needs all {number(room)} cells around it"
    else:
        places = "one place for it" if room == 1 else f"{number(room)} places for them"
        reason = f"{name} needs {counted(room, 'shaded cell')} and has just {places}"
    return f"{reason}, so {place(position, bit)} must be shaded."


def _dotting_sentence(position: Position, clue: int, bit: int) -> str:
    text, corner, ring = position.clues[clue]
    name, target = clue_name(position, clue), place(position, bit)
    if text == "0":
        return f"{name} allows no shaded cell around it, so {target} must be unshaded."
    if position.arrangements(position.clues[clue]) == [ring & position.shaded]:
        return f"{name} already has its {runs(text)}, so {target} must be unshaded."
    result = clues_by_window(position.frame.stride)[((position.shaded | bit) & ring) >> corner]
    # Clues are sorted, so the last digit is the longest run.
    if UNKNOWN not in text and result[-1] > text[-1]:
        return (
            f"shading {target} would make a run of {result[-1]}, which is too long for {name}. "
            "It must be unshaded."
        )
    return _every_way_sentence(position, clue, bit, shade=False)


def _every_way_sentence(position: Position, clue: int, bit: int, *, shade: bool) -> str:
    text, _, ring = position.clues[clue]
    name, ways = clue_name(position, clue), len(position.arrangements(position.clues[clue]))
    conclusion = opening(agreeing(ways, shade, place(position, bit)))
    fits = f"only {counted(ways, 'way')}" if ways <= FEW else counted(ways, "way")
    if ring & ~position.blank:
        return f"{name} has {fits} left to fit its {runs(text)}. {conclusion}."
    if site := SITES.get(ring.bit_count()):
        room = f"{number(ring.bit_count())} cells around it and {fits} to fit its {runs(text)}"
        return f"{name} is {site}, with {room}. {conclusion}."
    return f"{name} has {fits} to fit its {runs(text)}. {conclusion}."
