"""Why the shape of the wall settles a cell."""

from puzzles.engine.budget import Budget
from puzzles.genres.tapa.frame import bits, first
from puzzles.genres.tapa.position import Position
from puzzles.genres.tapa.wording import Reason, counted, listed, opening, place

BLOCKS = {
    (-1, -1): "above it and to its left",
    (-1, 1): "above it and to its right",
    (1, -1): "below it and to its left",
    (1, 1): "below it and to its right",
}


def pool_reason(position: Position, bit: int, shade: bool, budget: Budget) -> Reason | None:
    frame = position.frame
    if shade or not bit & frame.fourth_cells(position.shaded):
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
    pocket = position.frame.flood(bit, position.shaded | position.blank, budget)
    if pocket & position.shaded:
        return None
    fence, makers = _fence(position, pocket)
    others = pocket.bit_count() - 1
    company = f" and {counted(others, 'other blank cell')}" if others else ""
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
        f"{opening(part_name(position, part, bit))} can join the rest of the wall only through "
        f"{place(position, bit)}, so that cell must be shaded."
    )
    return Reason(text, part | _fence(position, region)[0])


def pool_at(position: Position, bit: int) -> tuple[str, int]:
    """Where three shaded cells make a block with this one, in words and as cells."""
    frame = position.frame
    row, col = frame.cell(bit)
    blocks = {
        side: sum(
            map(frame.bit, ((row + down, col), (row, col + right), (row + down, col + right)))
        )
        for (down, right), side in BLOCKS.items()
    }
    return next((side, cells) for side, cells in blocks.items() if not cells & ~position.shaded)


def cut_off_region(position: Position, budget: Budget) -> int:
    """The smallest of the regions that hold some of the wall, if there are several."""
    regions, left = [], position.shaded
    while left:
        regions.append(position.frame.flood(first(left), position.shaded | position.blank, budget))
        left &= ~regions[-1]
    return min(regions, key=int.bit_count) if len(regions) > 1 else 0


def part_name(position: Position, part: int, near: int) -> str:
    """Name some of the wall by its cell that is closest to the matter in hand."""
    row, col = position.frame.cell(near)

    def distance(bit: int) -> int:
        other_row, other_col = position.frame.cell(bit)
        return abs(other_row - row) + abs(other_col - col)

    noun = "shaded cell" if part.bit_count() == 1 else "piece of wall"
    return f"the {noun} at {place(position, min(bits(part), key=distance))}"


def _fence(position: Position, region: int) -> tuple[int, str]:
    """The unshaded cells that hem a region in, and what does so in words."""
    frame = position.frame
    fence = frame.beside(region) & ~(position.shaded | position.blank)
    counts = {
        "dot": (fence & ~position.clue_cells).bit_count(),
        "clue": (fence & position.clue_cells).bit_count(),
    }
    makers = [f"{noun}s" if count > 1 else f"a {noun}" for noun, count in counts.items() if count]
    if region & frame.around(frame.margin):
        makers.append("the edge")
    return fence, listed(makers)
