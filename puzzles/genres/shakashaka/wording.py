"""One plain sentence for each step. It names every cell, since some players only hear it."""

from collections.abc import Callable, Sequence

from puzzles.engine.board import cell_name
from puzzles.genres.shakashaka.options import (
    BLACK,
    CORNER_NAMES,
    IS_OPEN,
    TRIANGLE,
    TURNS,
    WHITE,
    turned,
)
from puzzles.genres.shakashaka.points import ENDS
from puzzles.genres.shakashaka.position import Clues
from puzzles.genres.shakashaka.tables import AT_NUMBER
from puzzles.genres.shakashaka.techniques.finding import all_but
from puzzles.genres.shakashaka.trail import Argument, Deduction

COUNTS = (
    "no",
    "one",
    "two",
    "three",
    "four",
)


def listed(items: Sequence[str], last: str) -> str:
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} {last} {items[-1]}"


def triangles(options: int) -> str:
    if options & TRIANGLE == TRIANGLE:
        return "a triangle"
    corners = [name for triangle, name in CORNER_NAMES.items() if triangle & options]
    return f"a {listed(corners, 'or')} triangle"


def marks(options: int) -> str:
    """Options as the things that a player would put in the cell."""
    if options == WHITE:
        return "a dot"
    return f"a dot or {triangles(options)}" if options & WHITE else triangles(options)


def counted(count: int) -> str:
    return "triangle" if count == 1 else f"{COUNTS[count]} triangles"


def decided(options: int) -> str:
    return "stays white" if options == WHITE else f"must hold {triangles(options)}"


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


class Scene:
    """One step about one cell, and the options that were known just before it."""

    def __init__(self, clues: Clues, known: Sequence[int], group: Sequence[Deduction]) -> None:
        self.clues, self.known, self.group = clues, known, group
        self.step = group[0]
        self.here = self.name(self.step.cell)
        self.lost = 0
        for deduction in group:
            self.lost |= deduction.banned & known[deduction.cell]
        self.left = known[self.step.cell] & ~self.lost

    def name(self, cell: int) -> str:
        return cell_name(self.clues.lattice.cell(cell))

    def number_of(self, deduction: Deduction) -> int:
        return deduction.source[1] + 1

    def number(self, cell: int) -> str:
        return f"the {self.clues.numbers[cell]} at {self.name(cell)}"

    def causes(self) -> list[int]:
        if self.step.arguments:
            return [cell for cell in self.step.source if cell != self.step.cell]
        cells = [cell for deduction in self.group for cell, _ in deduction.facts]
        if self.step.technique == "blocked-side":
            facing = [d.facts[0][0] for d in self.group if self._faces(d)]
            return facing + [c for d in self.group if not self._faces(d) for c, _ in d.facts]
        return [*cells, self.number_of(self.step)] if self.step.technique in AT_NUMBER else cells

    def sentence(self) -> str:
        return sentence(REASONS[self.step.technique](self))

    def blocked_sides(self) -> str:
        return sentence(self._blocked())

    def nothing_left(self) -> str:
        return "That rules out every triangle, so the cell stays white."

    def case_sentence(self, argument: Argument) -> str:
        [pivot] = self.step.source
        if pivot in self.clues.numbers:
            chosen = [self.name(cell) for cell, banned in argument.case if banned & WHITE]
            more = "triangle" if len(chosen) == 1 else "triangles"
            case = f"{self.number(pivot)} gets its missing {more} at {listed(chosen, 'and at')}"
        else:
            [(_, banned)] = argument.case
            case = f"{self.name(pivot)} holds {marks(all_but(banned))}"
        if argument.clashes:
            return sentence(f"suppose that {case}: that would {self._clash(argument)}")
        return sentence(f"suppose that {case}: then {self._verdict(self.here)}")

    def _verdict(self, subject: str) -> str:
        """What the step settles about its cell."""
        if not self.left:
            return f"nothing fits {subject}"
        if self.lost & WHITE or not IS_OPEN[self.left]:
            return f"{subject} {decided(self.left)}"
        return f"{subject} cannot hold {triangles(self.lost)}"

    def _so(self, reason: str) -> str:
        return f"{reason}, so {self._verdict(self.here)}"

    def _so_there(self, reason: str) -> str:
        """Finish a reason that has already named the cell and what is wrong in it."""
        if not self.left:
            return f"{reason}, so nothing fits there"
        if not IS_OPEN[self.left] or self.lost & WHITE:
            return f"{reason}, so {self._verdict('the cell')}"
        return reason

    def _clash(self, argument: Argument) -> str:
        last = argument.deductions[-1]
        if last.technique not in AT_NUMBER:
            if self.known[last.cell] == BLACK:
                return f"bend the white into an L round the black cell at {self.name(last.cell)}"
            return f"leave nothing that fits {self.name(last.cell)}"
        amount = "few" if last.technique == "clue-sat" else "many"
        return f"leave {self.number(self.number_of(last))} with too {amount} triangles"

    def _faces(self, deduction: Deduction) -> bool:
        """Whether a blocked triangle's white side would lie against black or the frame."""
        beside, turn = deduction.facts[0]
        return not self.known[beside] & (WHITE | turn | turned(deduction.banned, 2))

    def _blocked(self) -> str:
        facing = [d for d in self.group if self._faces(d)]
        against = sum({d.banned for d in facing})
        on_board = sorted({self.clues.lattice.holds(d.facts[0][0]) for d in facing}, reverse=True)
        walls = " or ".join("black" if inside else "the frame" for inside in on_board)
        faults = []
        if against:
            faults.append(f"{self._any(against)} would have a white side against {walls}")
        if stuck := self.lost & ~against:
            faults.append(f"the edge of {self._any(stuck)} could neither turn nor run on")
        return f"at {self.here}, {', and '.join(faults)}"

    def _any(self, options: int) -> str:
        return "any triangle" if options == TRIANGLE else triangles(options)

    def _corner(self) -> str:
        """The corner of the step's cell that touches the point in question."""
        return f"the {CORNER_NAMES[TURNS[self.step.source.index(self.step.cell) - 2]]} corner"

    def _edge(self) -> str:
        return f"the slanted edge at {self.name(self.step.facts[0][0])}"

    def clue_zero(self) -> str:
        return self._so(f"{self.number(self.number_of(self.step))} allows no triangle beside it")

    def clue_sat(self) -> str:
        cell = self.number_of(self.step)
        count = self.clues.numbers[cell]
        if not self.left:
            return f"{self.number(cell)} no longer has room for its {counted(count)}"
        room = f"only {COUNTS[count]} {'neighbour' if count == 1 else 'neighbours'} that can"
        need = "needs all four neighbours" if count == 4 else f"has {room} take a triangle"
        return self._so(f"{self.number(cell)} {need}")

    def clue_full(self) -> str:
        cell = self.number_of(self.step)
        count = self.clues.numbers[cell]
        if not self.left:
            return f"that is one triangle too many for {self.number(cell)}"
        placed = not any(IS_OPEN[self.known[other]] for other, _ in self.step.facts)
        its = f"its {counted(count)}"
        has = f"already has {its}" if placed else f"gets {its} elsewhere"
        return self._so(f"{self.number(cell)} {has}")

    def blocked_side(self) -> str:
        return self._so_there(self._blocked())

    def corner_close(self) -> str:
        return self._so("three sides of a small diamond are in place and it has no room to grow")

    def pair_close(self) -> str:
        cell, room = self.step.facts[1]
        if not self.clues.lattice.holds(cell):
            why = "meets the frame"
        elif self.known[cell] == BLACK:
            why = "meets a black cell"
        elif room == WHITE:
            why = "has no white cell to run along"
        else:
            why = f"cannot run on into {self.name(cell)}"
        return self._so(f"{self._edge()} {why} and has to turn")

    def inner_corner(self) -> str:
        where = f"{self._corner()} of {self.here}"
        if self.known[self.step.cell] == BLACK:
            return f"the white now bends like an L round {where}"
        if self.step.banned & WHITE:
            reason = f"white in {where} would make an L with the white around it"
        else:
            reason = f"black in {where} would leave the white around it as an L"
        return f"{reason}, so {self._verdict('that cell')}"

    def diamond_propagate(self) -> str:
        side = self.name(self.step.facts[-1][0])
        return self._so(
            f"the slanted side through {side} must be as long as the opposite side of its rectangle"
        )

    def diag_straight(self) -> str:
        corner = self.name(self.step.facts[1][0])
        return self._so(f"{self._edge()} cannot turn at {corner} and has to run on")

    def diag_white(self) -> str:
        return self._so(
            f"{self._edge()} runs on into {self.name(self.step.facts[1][0])} "
            "and needs white all along its inner side"
        )

    def corner_angle(self) -> str:
        quad = self.step.source
        for end in ENDS:
            is_beside = quad[end.beside] == self.step.cell and not self.lost & (WHITE | end.turn)
            if is_beside and self.known[quad[end.place]] == end.triangle:
                edge = self.name(quad[end.place])
                return self._so(f"the slanted edge at {edge} has to either turn or run on")
        unsure = [cell for cell in quad if cell != self.step.cell and IS_OPEN[self.known[cell]]]
        filling = self.name(unsure[0]) if len(unsure) == 1 else "the other cells there"
        whatever = f", whatever goes in {filling}" if unsure else ""
        return self._so_there(
            f"with {marks(self.lost)} at {self.here}, the white at {self._corner()} of that cell "
            f"could not be part of a rectangle{whatever}"
        )

    def probe(self) -> str:
        [argument] = self.step.arguments
        tried = f"{marks(self.lost)} at {self.here}"
        is_news = self.lost & WHITE or not IS_OPEN[self.left]
        verdict = self._verdict(self.here) if is_news else "it is ruled out"
        return f"{tried} would go on to {self._clash(argument)}, so {verdict}"

    def agree(self) -> str:
        [pivot] = self.step.source
        if pivot in self.clues.numbers:
            split = f"wherever {self.number(pivot)} gets its {counted(self.clues.numbers[pivot])}"
        else:
            split = f"whether {self.name(pivot)} holds {marks(self.known[pivot])}"
        return f"{split}, it follows that {self._verdict(self.here)}"


REASONS: dict[str, Callable[[Scene], str]] = {
    "clue-zero": Scene.clue_zero,
    "clue-sat": Scene.clue_sat,
    "clue-full": Scene.clue_full,
    "blocked-side": Scene.blocked_side,
    "corner-close": Scene.corner_close,
    "pair-close": Scene.pair_close,
    "inner-corner": Scene.inner_corner,
    "diamond-propagate": Scene.diamond_propagate,
    "diag-straight": Scene.diag_straight,
    "diag-white": Scene.diag_white,
    "corner-angle": Scene.corner_angle,
    "probe": Scene.probe,
    "agree": Scene.agree,
}
