"""The reason for each mark, in words. It names its cells, since some players only hear it."""

from typing import NamedTuple

from puzzles.engine.board import DOT, cell_name
from puzzles.engine.budget import Budget
from puzzles.engine.reasoning import Step
from puzzles.engine.words import capitalised, counted, in_words, listed
from puzzles.genres.tapa import guide
from puzzles.genres.tapa.state.clues import RING_LENGTH, UNKNOWN, clues_by_window
from puzzles.genres.tapa.state.lattice import bits, first
from puzzles.genres.tapa.state.position import SHADED, Position
from puzzles.genres.tapa.techniques.direct import overlapping_clues

SITES = {3: "in a corner", 5: "on the edge"}
FEW = 4

BLOCKS = {
    (-1, -1): "above it and to its left",
    (-1, 1): "above it and to its right",
    (1, -1): "below it and to its left",
    (1, 1): "below it and to its right",
}


class Reason(NamedTuple):
    """Some words, and the cells that they rest on."""

    text: str
    because: int


def shading(shade: bool) -> str:
    return "shaded" if shade else "unshaded"


def place(position: Position, bit: int) -> str:
    return cell_name(position.lattice.cell(bit))


def clue_name(position: Position, bit: int) -> str:
    return f"the {position.clues[bit].text} at {place(position, bit)}"


def runs(clue: str) -> str:
    """What a clue asks for, such as "runs of 1 and 3"."""
    parts = clue.split(",")
    if "?" in parts:
        return "run" if len(parts) == 1 else f"{in_words(len(parts))} runs"
    if len(parts) == 1:
        return "one shaded cell" if clue == "1" else f"run of {clue}"
    if len(set(parts)) == 1:
        return f"{in_words(len(parts))} runs of {parts[0]}"
    return f"runs of {listed(parts)}"


def agreeing(ways: int, shade: bool, target: str) -> str:
    """Say that all of some ways just mentioned treat a cell alike."""
    subject = {1: "That way", 2: "Both ways"}.get(ways, f"All {in_words(ways)} ways")
    ending = "s" if ways == 1 else ""
    action = f"shade{ending} {target}" if shade else f"leave{ending} {target} unshaded"
    return f"{subject} {action}"


def ring_reason(position: Position, bit: int, shade: bool, budget: Budget) -> Reason | None:
    """Use the clue with the fewest arrangements, of those that decide the cell."""
    options = [
        (len(ways), clue)
        for clue in bits(position.lattice.around(bit) & position.clue_cells)
        if _agree(ways := position.arrangements(position.clues[clue]), bit, shade)
    ]
    if not options:
        return None
    _, clue = min(options)
    sentence = _shading_sentence if shade else _dotting_sentence
    return Reason(capitalised(sentence(position, clue, bit)), _seen_by(position, clue))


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
        f"{capitalised(clue_name(position, clue))} fits in {counted(ways, 'way', prose=True)}, "
        f"but only {in_words(left)} of them also {'suits' if left == 1 else 'suit'} "
        f"{clue_name(position, neighbour)}. {agreeing(left, shade, place(position, bit))}."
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
        reason = f"{name} is {SITES[room]} and needs all {in_words(room)} cells around it"
    else:
        places = "one place for it" if room == 1 else f"{in_words(room)} places for them"
        reason = f"{name} needs {counted(room, 'shaded cell', prose=True)} and has just {places}"
    return f"{reason}, so {place(position, bit)} must be shaded."


def _dotting_sentence(position: Position, clue: int, bit: int) -> str:
    text, corner, ring = position.clues[clue]
    name, target = clue_name(position, clue), place(position, bit)
    if text == "0":
        return f"{name} allows no shaded cell around it, so {target} must be unshaded."
    if position.arrangements(position.clues[clue]) == [ring & position.shaded]:
        return f"{name} already has its {runs(text)}, so {target} must be unshaded."
    result = clues_by_window(position.lattice.stride)[((position.shaded | bit) & ring) >> corner]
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
    conclusion = agreeing(ways, shade, place(position, bit))
    fits = ("only " if ways <= FEW else "") + counted(ways, "way", prose=True)
    if ring & ~position.blank:
        return f"{name} has {fits} left to fit its {runs(text)}. {conclusion}."
    if site := SITES.get(ring.bit_count()):
        room = f"{in_words(ring.bit_count())} cells around it and {fits} to fit its {runs(text)}"
        return f"{name} is {site}, with {room}. {conclusion}."
    return f"{name} has {fits} to fit its {runs(text)}. {conclusion}."


def pool_reason(position: Position, bit: int, shade: bool, budget: Budget) -> Reason | None:
    lattice = position.lattice
    if shade or not bit & lattice.fourth_cells(position.shaded):
        return None
    side, others = pool_at(position, bit)
    text = (
        f"Shading {place(position, bit)} would complete a 2×2 block with the three shaded cells "
        f"{side}. It must be unshaded."
    )
    return Reason(text, others)


def unreachable_reason(position: Position, bit: int, shade: bool, budget: Budget) -> Reason | None:
    if shade or not position.shaded:
        return None
    pocket = position.lattice.flood(bit, position.shaded | position.blank, budget)
    if pocket & position.shaded:
        return None
    fence, makers = _fence(position, pocket)
    others = pocket.bit_count() - 1
    company = f" and {counted(others, 'other blank cell', prose=True)}" if others else ""
    text = (
        f"The wall cannot reach {place(position, bit)}, because that cell{company} "
        f"{'are' if others else 'is'} boxed in by {makers}. It must be unshaded."
    )
    return Reason(text, fence)


def bridge_reason(position: Position, bit: int, shade: bool, budget: Budget) -> Reason | None:
    region = shade and cut_off_region(position.assuming(0, bit), budget)
    if not region:
        return None
    part = region & position.shaded
    text = (
        f"{capitalised(part_name(position, part, bit))} can join the rest of the wall only through "
        f"{place(position, bit)}, so that cell must be shaded."
    )
    return Reason(text, part | _fence(position, region)[0])


def pool_at(position: Position, bit: int) -> tuple[str, int]:
    """Where three shaded cells make a block with this one, in words and as cells."""
    lattice = position.lattice
    row, col = lattice.cell(bit)
    blocks = {
        side: sum(
            map(lattice.bit, ((row + down, col), (row, col + right), (row + down, col + right)))
        )
        for (down, right), side in BLOCKS.items()
    }
    return next((side, cells) for side, cells in blocks.items() if not cells & ~position.shaded)


def cut_off_region(position: Position, budget: Budget) -> int:
    """The smallest of the regions that hold some of the wall, if there are several."""
    regions, left = [], position.shaded
    while left:
        regions.append(
            position.lattice.flood(first(left), position.shaded | position.blank, budget)
        )
        left &= ~regions[-1]
    return min(regions, key=int.bit_count) if len(regions) > 1 else 0


def part_name(position: Position, part: int, near: int) -> str:
    """Name some of the wall by its cell that is closest to the matter in hand."""
    row, col = position.lattice.cell(near)

    def distance(bit: int) -> int:
        other_row, other_col = position.lattice.cell(bit)
        return abs(other_row - row) + abs(other_col - col)

    noun = "shaded cell" if part.bit_count() == 1 else "piece of wall"
    return f"the {noun} at {place(position, min(bits(part), key=distance))}"


def _fence(position: Position, region: int) -> tuple[int, str]:
    """The unshaded cells that hem a region in, and what does so in words."""
    lattice = position.lattice
    fence = lattice.beside(region) & ~(position.shaded | position.blank)
    counts = {
        "dot": (fence & ~position.clue_cells).bit_count(),
        "clue": (fence & position.clue_cells).bit_count(),
    }
    makers = [f"{noun}s" if count > 1 else f"a {noun}" for noun, count in counts.items() if count]
    if region & lattice.around(lattice.margin):
        makers.append("the edge")
    return fence, listed(makers)


REASONS = (
    (guide.RING, ring_reason),
    (guide.NO_POOL, pool_reason),
    (guide.UNREACHABLE, unreachable_reason),
    (guide.BRIDGE, bridge_reason),
    (guide.RING_PAIR, pair_reason),
)


def mark_of(shade: bool) -> str:
    return SHADED if shade else DOT


def explain(
    position: Position, bit: int, shade: bool, budget: Budget, *, pairs: bool = True
) -> Step | None:
    """The simplest reason for one mark, or None if no direct technique gives that mark."""
    budget.spend(4)
    lattice = position.lattice
    for technique, find_reason in REASONS if pairs else REASONS[:-1]:
        if reason := find_reason(position, bit, shade, budget):
            because = lattice.cells(reason.because)
            return Step(technique.name, reason.text, lattice.cell(bit), mark_of(shade), because)
    return None
