"""One plain sentence for each step. It names its cells, since some players only hear it."""

from collections.abc import Callable, Sequence

from puzzles.engine.board import cell_name
from puzzles.engine.words import capitalised, counted, listed
from puzzles.genres.shakashaka.hints.trail import Argument, Deduction
from puzzles.genres.shakashaka.state.options import (
    BLACK,
    CORNER_NAMES,
    IS_OPEN,
    TRIANGLE,
    TURNS,
    UNDECIDED,
    WHITE,
    turned,
)
from puzzles.genres.shakashaka.state.position import Clues
from puzzles.genres.shakashaka.techniques.points import ENDS
from puzzles.genres.shakashaka.techniques.tables import AT_NUMBER


def corners(options: int) -> str:
    return listed([name for triangle, name in CORNER_NAMES.items() if triangle & options], "or")


def triangles(options: int) -> str:
    missing = TRIANGLE & ~options
    if not missing:
        return "any triangle"
    if missing in CORNER_NAMES:
        return f"any triangle but a {corners(missing)} one"
    return f"a {corners(options)} triangle"


def marks(options: int) -> str:
    """Options as the things that a player would put in the cell."""
    if options == WHITE:
        return "a dot"
    return f"a dot or {triangles(options)}" if options & WHITE else triangles(options)


def _quota(count: int) -> str:
    """What a number asks for, to follow "its"."""
    return "triangle" if count == 1 else counted(count, "triangle", prose=True)


def sentence(text: str) -> str:
    return f"{capitalised(text)}."


class ProofStep:
    """One step about one cell, and the options that were known just before it."""

    def __init__(self, clues: Clues, known: Sequence[int], group: Sequence[Deduction]) -> None:
        self.clues, self.known, self.group = clues, known, group
        self.deduction = group[0]
        self.cell = self.deduction.cell
        self.lost = 0
        for deduction in group:
            self.lost |= deduction.pruned & known[self.cell]
        self.left = known[self.cell] & ~self.lost

    def name(self, cell: int) -> str:
        return cell_name(self.clues.lattice.cell(cell))

    def number(self, cell: int) -> str:
        return f"the {self.clues.numbers[cell]} at {self.name(cell)}"

    def causes(self) -> list[int]:
        if self.deduction.arguments:
            supposed = [cell for argument in self.deduction.arguments for cell, _ in argument.case]
            return [cell for cell in (*self.deduction.source, *supposed) if cell != self.cell]
        cells = [cell for deduction in self.group for cell, _ in deduction.facts]
        if self.deduction.technique == "blocked-side":
            facing = [d.facts[0][0] for d in self.group if self.faces_black(d)]
            return facing + [c for d in self.group if not self.faces_black(d) for c, _ in d.facts]
        at_number = self.deduction.technique in AT_NUMBER
        return [*cells, number_of(self.deduction)] if at_number else cells

    def faces_black(self, blocked: Deduction) -> bool:
        """Whether a blocked triangle's white side would lie against black or the frame."""
        beside, turn = blocked.facts[0]
        return not self.known[beside] & (WHITE | turn | turned(blocked.pruned, 2))

    def corners(self) -> int:
        """The corners of the cell that touch the points in question, as triangles."""
        return sum({TURNS[d.source.index(self.cell) - 2] for d in self.group})


def number_of(deduction: Deduction) -> int:
    """The numbered cell amid the four that a deduction looked at."""
    return deduction.source[1] + 1


class Wording:
    """A step in words. `again` says that the sentence before has just named its cell."""

    def __init__(self, step: ProofStep, again: bool = False) -> None:
        self.step, self.deduction = step, step.deduction
        self.lost, self.left = step.lost, step.left
        self.here = step.name(step.cell)
        self.at = "there" if again else f"at {self.here}"

    def reason(self) -> str:
        """The whole step as one clause, from the method that is named for its technique."""
        method: Callable[[], str] = getattr(self, self.deduction.technique.replace("-", "_"))
        return method()

    def blocked_sides(self) -> str:
        return sentence(f"{self._tried()} would {self._blockage()}")

    def no_triangle_left(self) -> str:
        if self.lost == TRIANGLE:
            return "So the cell stays white."
        return "No other triangle fits either, so the cell stays white."

    def number_case(self, chosen: list[int]) -> str:
        cells = listed([self.step.name(cell) for cell in chosen], "and at")
        more = "triangle" if len(chosen) == 1 else "triangles"
        number = self.step.number(self.deduction.source[0])
        return f"Suppose also that {number} gets its missing {more} at {cells}."

    def outcome(self, argument: Argument) -> str:
        if argument.refuted:
            return "That is a dead end."
        return f"So in this case {self._verdict(self.here)}."

    def _verdict(self, subject: str) -> str:
        """What the step concludes about its cell."""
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
        return f"{reason}, but {self.here} cannot hold {marks(UNDECIDED & ~self.deduction.pruned)}"

    def _tried(self) -> str:
        if (self.lost & TRIANGLE).bit_count() == 3:
            return f"{self.at.replace('there', 'in that cell')}, {marks(self.lost)}"
        return f"{marks(self.lost)} {self.at}"

    def _verdict_first(self, fault: str) -> str:
        """Lead with the verdict, since "the cell" is unclear after a fault that names another."""
        if not self.left or (IS_OPEN[self.left] and not self.lost & WHITE):
            return self._would(fault)
        subject = "that cell" if self.at == "there" else f"the cell {self.at}"
        is_whole = IS_OPEN[self.left] or self.lost | self.left == UNDECIDED
        rest = "" if is_whole else ", and nothing else fits"
        return f"{self._verdict(subject)}: {marks(self.lost)} there would {fault}{rest}"

    def _would(self, fault: str) -> str:
        """Say what the marks that are ruled out would do, and what is left without them."""
        is_decided = self.left and not IS_OPEN[self.left]
        if is_decided and self.left & TRIANGLE and self.lost | self.left | WHITE == UNDECIDED:
            others = "anything else" if self.lost & WHITE else "any other"
            return f"only {triangles(self.left)} fits {self.at}: {others} would {fault}"
        reason = f"{self._tried()} would {fault}"
        if not self.left:
            return f"{reason}, and nothing else fits"
        if self.left == WHITE and self.lost == TRIANGLE:
            return f"{reason}, so the cell stays white"
        if is_decided:
            return f"{reason}, so only {marks(self.left)} is left"
        return f"{reason}, so the cell needs a triangle" if self.lost & WHITE else reason

    def _edge(self) -> str:
        return f"the slanted edge at {self.step.name(self.deduction.facts[0][0])}"

    def _wall(self, cell: int) -> str:
        if not self.step.clues.lattice.contains(cell):
            return "the frame"
        return "a black cell" if self.step.known[cell] == BLACK else "another triangle"

    def _blockage(self) -> str:
        facing = [d for d in self.step.group if self.step.faces_black(d)]
        if not facing:
            return "have a slanted edge with nowhere to go"
        if self.lost & ~sum({d.pruned for d in facing}):
            return "leave a sharp white corner or a slanted edge with nowhere to go"
        walls = sorted({self._wall(d.facts[0][0]) for d in facing})
        return f"leave a sharp white corner against {listed(walls, 'or')}"

    def _number(self) -> tuple[str, int]:
        cell = number_of(self.deduction)
        return self.step.number(cell), self.step.clues.numbers[cell]

    def clue_zero(self) -> str:
        return self._so(f"{self._number()[0]} allows no triangle beside it")

    def clue_sat(self) -> str:
        number, count = self._number()
        if not self.left:
            return f"{number} no longer has room for its {_quota(count)}"
        room = f"only {counted(count, 'neighbour', prose=True)} that can"
        need = "has a triangle on every side" if count == 4 else f"has {room} take a triangle"
        shape = "" if IS_OPEN[self.left] else f", and only {triangles(self.left)} fits"
        return f"{number} {need}, so {self.here} needs one{shape}"

    def clue_full(self) -> str:
        number, count = self._number()
        if not self.left:
            return f"that is one triangle too many for {number}"
        placed = not any(IS_OPEN[self.step.known[other]] for other, _ in self.deduction.facts)
        its = f"its {_quota(count)}"
        return self._so(f"{number} {f'already has {its}' if placed else f'gets {its} elsewhere'}")

    def blocked_side(self) -> str:
        return self._would(self._blockage())

    def corner_close(self) -> str:
        return self._so("three sides of a small diamond are in place and it has no room to grow")

    def pair_close(self) -> str:
        cell, room = self.deduction.facts[1]
        if self.step.known[cell] == BLACK:
            why = f"meets {self._wall(cell)}"
        elif room == WHITE:
            why = "cannot go straight on past a triangle"
        else:
            why = f"cannot go straight on into {self.step.name(cell)}"
        return self._so(f"{self._edge()} {why} and has to turn")

    def inner_corner(self) -> str:
        corner = f"{corners(self.step.corners())} corner"
        if self.lost == BLACK:
            return f"the white now bends into an L round the {corner} of {self.here}"
        return self._would(f"bend the white into an L at the cell’s {corner}")

    def diamond_propagate(self) -> str:
        side = self.step.name(self.deduction.facts[-1][0])
        return self._so(
            f"the slanted side through {side} must be as long as the opposite side of its rectangle"
        )

    def diag_straight(self) -> str:
        corner = self.step.name(self.deduction.facts[1][0])
        return self._so(f"{self._edge()} cannot turn into {corner} and has to go straight on")

    def diag_white(self) -> str:
        first, second = (self.step.name(cell) for cell, _ in self.deduction.facts)
        return self._so(f"the long edge through {first} and {second} needs white along its inside")

    def corner_angle(self) -> str:
        step, quad = self.step, self.deduction.source
        for end in ENDS:
            is_beside = quad[end.beside] == step.cell and not self.lost & (WHITE | end.turn)
            if is_beside and step.known[quad[end.place]] == end.triangle:
                edge = step.name(quad[end.place])
                return self._verdict_first(f"block the slanted edge at {edge}")
        is_unsure = any(cell != step.cell and IS_OPEN[step.known[cell]] for cell in quad)
        whatever = ", whatever goes next to it" if is_unsure else ""
        corner = f"the cell’s {corners(step.corners())} corner"
        return self._would(f"leave white at {corner} that fits no rectangle{whatever}")

    def probe(self) -> str:
        step, last = self.step, self.deduction.arguments[0].deductions[-1]
        if last.technique in AT_NUMBER:
            amount = "few" if last.technique == "clue-sat" else "many"
            harm = f"giving {step.number(number_of(last))} too {amount} triangles"
        elif step.known[last.cell] == BLACK:
            harm = f"bending the white into an L round {step.name(last.cell)}"
        elif last.cell == step.cell:
            harm = "ruling itself out"
        else:
            harm = f"leaving no way to fill {step.name(last.cell)}"
        return self._verdict_first(f"end up {harm}")

    def agree(self) -> str:
        step, [pivot] = self.step, self.deduction.source
        if pivot in step.clues.numbers:
            task = f"give {step.number(pivot)} its {_quota(step.clues.numbers[pivot])}"
        else:
            task = f"fill {step.name(pivot)}"
        return f"try each way to {task}: in every one that works, {self._verdict(self.here)}"
