"""One plain sentence for each step. It names its cells, since some players only hear it."""

from collections.abc import Callable

from puzzles.genres.shakashaka.options import BLACK, IS_OPEN, TRIANGLE, UNDECIDED, WHITE
from puzzles.genres.shakashaka.phrases import (
    COUNTS,
    corners,
    counted,
    listed,
    marks,
    sentence,
    triangles,
)
from puzzles.genres.shakashaka.points import ENDS
from puzzles.genres.shakashaka.scene import Scene, number_of
from puzzles.genres.shakashaka.tables import AT_NUMBER
from puzzles.genres.shakashaka.trail import Argument


class Wording:
    """A scene in words. `again` says that the sentence before has just named its cell."""

    def __init__(self, scene: Scene, again: bool = False) -> None:
        self.scene, self.step = scene, scene.step
        self.lost, self.left = scene.lost, scene.left
        self.here = scene.name(scene.cell)
        self.at = "there" if again else f"at {self.here}"

    def reason(self) -> str:
        """The whole step as one clause."""
        return REASONS[self.step.technique](self)

    def blocked_sides(self) -> str:
        return sentence(f"{self._tried()} would {self._blockage()}")

    def no_triangle_left(self) -> str:
        if self.lost == TRIANGLE:
            return "So the cell stays white."
        return "No other triangle fits either, so the cell stays white."

    def number_case(self, chosen: list[int]) -> str:
        cells = listed([self.scene.name(cell) for cell in chosen], "and at")
        more = "triangle" if len(chosen) == 1 else "triangles"
        number = self.scene.number(self.step.source[0])
        return f"Suppose also that {number} gets its missing {more} at {cells}."

    def outcome(self, argument: Argument) -> str:
        if argument.clashes:
            return "That is a dead end."
        return f"So in this case {self._verdict(self.here)}."

    def _verdict(self, subject: str) -> str:
        """What the step settles about its cell."""
        if self.left == WHITE:
            return f"{subject} stays white"
        if not IS_OPEN[self.left]:
            return f"{subject} must hold {triangles(self.left)}"
        if self.lost & WHITE:
            return f"{subject} needs a triangle"
        if self.lost.bit_count() == 3:
            return f"{subject} can hold only {marks(UNDECIDED & ~self.lost)}"
        return f"{subject} cannot hold {triangles(self.lost)}"

    def _so(self, reason: str) -> str:
        """Finish a reason that calls for one mark in the cell."""
        if self.left:
            return f"{reason}, so {self._verdict(self.here)}"
        return f"{reason}, but {self.here} cannot hold {marks(UNDECIDED & ~self.step.banned)}"

    def _tried(self) -> str:
        if (self.lost & TRIANGLE).bit_count() == 3:
            return f"{self.at.replace('there', 'in that cell')}, {marks(self.lost)}"
        return f"{marks(self.lost)} {self.at}"

    def _verdict_first(self, fault: str) -> str:
        """For a fault that names another cell, after which "the cell" could mean either."""
        if not self.left or (IS_OPEN[self.left] and not self.lost & WHITE):
            return self._would(fault)
        subject = "that cell" if self.at == "there" else f"the cell {self.at}"
        is_whole = IS_OPEN[self.left] or self.lost | self.left == UNDECIDED
        rest = "" if is_whole else ", and nothing else fits"
        return f"{self._verdict(subject)}: {marks(self.lost)} there would {fault}{rest}"

    def _would(self, fault: str) -> str:
        """Say what the marks that are ruled out would do, and what is left without them."""
        is_settled = self.left and not IS_OPEN[self.left]
        if is_settled and self.left & TRIANGLE and self.lost | self.left | WHITE == UNDECIDED:
            others = "anything else" if self.lost & WHITE else "any other"
            return f"only {triangles(self.left)} fits {self.at}: {others} would {fault}"
        reason = f"{self._tried()} would {fault}"
        if not self.left:
            return f"{reason}, and nothing else fits"
        if self.left == WHITE and self.lost == TRIANGLE:
            return f"{reason}, so the cell stays white"
        if is_settled:
            return f"{reason}, so only {marks(self.left)} is left"
        return f"{reason}, so the cell needs a triangle" if self.lost & WHITE else reason

    def _edge(self) -> str:
        return f"the slanted edge at {self.scene.name(self.step.facts[0][0])}"

    def _wall(self, cell: int) -> str:
        if not self.scene.clues.lattice.holds(cell):
            return "the frame"
        return "a black cell" if self.scene.known[cell] == BLACK else "another triangle"

    def _blockage(self) -> str:
        facing = [d for d in self.scene.group if self.scene.faces_black(d)]
        if not facing:
            return "have a slanted edge with nowhere to go"
        if self.lost & ~sum({d.banned for d in facing}):
            return "leave a sharp white corner or a slanted edge with nowhere to go"
        walls = sorted({self._wall(d.facts[0][0]) for d in facing})
        return f"leave a sharp white corner against {listed(walls, 'or')}"

    def _number(self) -> tuple[str, int]:
        cell = number_of(self.step)
        return self.scene.number(cell), self.scene.clues.numbers[cell]

    def clue_zero(self) -> str:
        return self._so(f"{self._number()[0]} allows no triangle beside it")

    def clue_sat(self) -> str:
        number, count = self._number()
        if not self.left:
            return f"{number} no longer has room for its {counted(count)}"
        room = f"only {COUNTS[count]} {'neighbour' if count == 1 else 'neighbours'} that can"
        need = "has a triangle on every side" if count == 4 else f"has {room} take a triangle"
        shape = "" if IS_OPEN[self.left] else f", and only {triangles(self.left)} fits"
        return f"{number} {need}, so {self.here} needs one{shape}"

    def clue_full(self) -> str:
        number, count = self._number()
        if not self.left:
            return f"that is one triangle too many for {number}"
        placed = not any(IS_OPEN[self.scene.known[other]] for other, _ in self.step.facts)
        its = f"its {counted(count)}"
        return self._so(f"{number} {f'already has {its}' if placed else f'gets {its} elsewhere'}")

    def blocked_side(self) -> str:
        return self._would(self._blockage())

    def corner_close(self) -> str:
        return self._so("three sides of a small diamond are in place and it has no room to grow")

    def pair_close(self) -> str:
        cell, room = self.step.facts[1]
        if self.scene.known[cell] == BLACK:
            why = f"meets {self._wall(cell)}"
        elif room == WHITE:
            why = "cannot go straight on past a triangle"
        else:
            why = f"cannot go straight on into {self.scene.name(cell)}"
        return self._so(f"{self._edge()} {why} and has to turn")

    def inner_corner(self) -> str:
        corner = f"{corners(self.scene.corners())} corner"
        if self.lost == BLACK:
            return f"the white now bends into an L round the {corner} of {self.here}"
        return self._would(f"bend the white into an L at the cell’s {corner}")

    def diamond_propagate(self) -> str:
        side = self.scene.name(self.step.facts[-1][0])
        return self._so(
            f"the slanted side through {side} must be as long as the opposite side of its rectangle"
        )

    def diag_straight(self) -> str:
        corner = self.scene.name(self.step.facts[1][0])
        return self._so(f"{self._edge()} cannot turn into {corner} and has to go straight on")

    def diag_white(self) -> str:
        first, second = (self.scene.name(cell) for cell, _ in self.step.facts)
        return self._so(f"the long edge through {first} and {second} needs white along its inside")

    def corner_angle(self) -> str:
        scene, quad = self.scene, self.step.source
        for end in ENDS:
            is_beside = quad[end.beside] == scene.cell and not self.lost & (WHITE | end.turn)
            if is_beside and scene.known[quad[end.place]] == end.triangle:
                edge = scene.name(quad[end.place])
                return self._verdict_first(f"block the slanted edge at {edge}")
        is_unsure = any(cell != scene.cell and IS_OPEN[scene.known[cell]] for cell in quad)
        whatever = ", whatever goes next to it" if is_unsure else ""
        corner = f"the cell’s {corners(scene.corners())} corner"
        return self._would(f"leave white at {corner} that fits no rectangle{whatever}")

    def probe(self) -> str:
        scene, last = self.scene, self.step.arguments[0].deductions[-1]
        if last.technique in AT_NUMBER:
            amount = "few" if last.technique == "clue-sat" else "many"
            harm = f"giving {scene.number(number_of(last))} too {amount} triangles"
        elif scene.known[last.cell] == BLACK:
            harm = f"bending the white into an L round {scene.name(last.cell)}"
        elif last.cell == scene.cell:
            harm = "ruling itself out"
        else:
            harm = f"leaving no way to fill {scene.name(last.cell)}"
        return self._verdict_first(f"end up {harm}")

    def agree(self) -> str:
        scene, [pivot] = self.scene, self.step.source
        if pivot in scene.clues.numbers:
            task = f"give {scene.number(pivot)} its {counted(scene.clues.numbers[pivot])}"
        else:
            task = f"fill {scene.name(pivot)}"
        return f"try each way to {task}: in every one that works, {self._verdict(self.here)}"


REASONS: dict[str, Callable[[Wording], str]] = {
    "clue-zero": Wording.clue_zero,
    "clue-sat": Wording.clue_sat,
    "clue-full": Wording.clue_full,
    "blocked-side": Wording.blocked_side,
    "corner-close": Wording.corner_close,
    "pair-close": Wording.pair_close,
    "inner-corner": Wording.inner_corner,
    "diamond-propagate": Wording.diamond_propagate,
    "diag-straight": Wording.diag_straight,
    "diag-white": Wording.diag_white,
    "corner-angle": Wording.corner_angle,
    "probe": Wording.probe,
    "agree": Wording.agree,
}
