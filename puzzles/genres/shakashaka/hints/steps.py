"""A whole proof as steps and chains, with a sentence for each deduction."""

from collections.abc import Iterable, Iterator, Sequence

from puzzles.engine.board import DOT, Cell
from puzzles.engine.messages import Parameter, _, ngettext, place
from puzzles.engine.reasoning import Chain, Step
from puzzles.genres.shakashaka.guide import NAME_OF
from puzzles.genres.shakashaka.hints.trail import Argument, Deduction
from puzzles.genres.shakashaka.state.options import MARK_OF, SPLIT, WHITE, all_but
from puzzles.genres.shakashaka.state.position import Clues
from puzzles.genres.shakashaka.techniques.tables import AT_NUMBER

_ABOUT_EDGES = ("pair-close", "diag-straight", "diag-white")


def number_of(deduction: Deduction) -> int:
    """The numbered cell amid the four that a deduction looked at."""
    return deduction.source[1] + 1


class Narrator:
    """Replays a proof, so that each step rests only on the board and those before it."""

    def __init__(self, clues: Clues) -> None:
        self.clues, self.lattice = clues, clues.lattice

    def steps(self, proof: Sequence[Deduction], start: Sequence[int]) -> Iterator[Step]:
        known = list(start)
        for deduction in proof:
            lost = known[deduction.cell] & deduction.pruned
            known[deduction.cell] = left = known[deduction.cell] ^ lost
            technique, cell = deduction.technique, self.lattice.cell(deduction.cell)
            text, because = self._sentence(deduction, lost, left), self._causes(deduction)
            struck = "".join(sorted(MARK_OF[option] for option in SPLIT[lost]))
            if technique == "blocked-side" and left == WHITE:
                yield Step(technique, text, cell, None, because, struck)
                text = _("No triangle is left for %(cell)s, so it stays white.", cell=place(cell))
                yield Step("blocked-empty", text, cell, DOT)
            else:
                mark = MARK_OF.get(left)
                yield Step(technique, text, cell, mark, because, "" if mark else struck)

    def chains(self, proof: Sequence[Deduction], start: Sequence[int]) -> Iterator[Chain]:
        known = list(start)
        for deduction in proof:
            yield from (self._chain(deduction, case, known) for case in deduction.arguments)
            known[deduction.cell] &= ~deduction.pruned

    def _chain(self, lookahead: Deduction, argument: Argument, known: list[int]) -> Chain:
        steps = (
            *self._rest_of_case(lookahead, argument),
            *self.steps(argument.deductions, argument.supposed(known)),
        )
        cell, option = next((c, all_but(o)) for c, o in argument.case if all_but(o) in MARK_OF)
        clash: list[int] = []
        text = _("So this case rules the same out at %(cell)s.", cell=self._place(lookahead.cell))
        if argument.refuted:
            last = argument.deductions[-1]
            clash = [last.cell, *([number_of(last)] if last.technique in AT_NUMBER else [])]
            text = _("That breaks a rule, so this case fails.")
        return Chain(self.lattice.cell(cell), MARK_OF[option], steps, self._cells(clash), text)

    def _rest_of_case(self, lookahead: Deduction, argument: Argument) -> Iterator[Step]:
        """The steps that complete a number's case, since a chain opens with only one mark."""
        if (number := lookahead.source[0]) not in self.clues.numbers:
            return
        dots = [cell for cell, pruned in argument.case if not pruned & WHITE]
        for cell, pruned in argument.case:
            names: dict[str, Parameter] = {
                "number": self.clues.numbers[number],
                "cell": self._place(cell),
            }
            here, because = self.lattice.cell(cell), self._cells([number])
            if pruned & WHITE:
                text = _("Suppose also that the %(number)s gets a triangle at %(cell)s.", **names)
                yield Step("agree", text, here, None, because, DOT)
            elif cell != dots[0]:
                text = _("Suppose also that the %(number)s gets no triangle at %(cell)s.", **names)
                yield Step("agree", text, here, DOT, because)

    def _sentence(self, deduction: Deduction, lost: int, left: int) -> str:
        technique, cell = deduction.technique, self._place(deduction.cell)
        if technique in AT_NUMBER:
            return self._at_number(deduction, left)
        if technique in _ABOUT_EDGES:
            return self._about_edge(deduction, left)
        if technique == "agree":
            pivot = self._place(deduction.source[0])
            if left in NAME_OF:
                return _(
                    "Every case at %(pivot)s that works puts %(mark)s at %(cell)s.",
                    pivot=pivot,
                    mark=NAME_OF[left],
                    cell=cell,
                )
            return ngettext(
                "Every case at %(pivot)s that works rules out the same mark at %(cell)s.",
                "Every case at %(pivot)s that works rules out the same marks at %(cell)s.",
                lost.bit_count(),
                pivot=pivot,
                cell=cell,
            )
        if technique == "corner-close":
            return _("The diamond has no room to grow, so it closes at %(cell)s.", cell=cell)
        if technique == "diamond-propagate":
            return _("Opposite sides match, so the shorter one runs on at %(cell)s.", cell=cell)
        return _ruling_out(technique, cell, lost)

    def _at_number(self, deduction: Deduction, left: int) -> str:
        clue = number_of(deduction)
        names: dict[str, Parameter] = {
            "number": self.clues.numbers[clue],
            "clue": self._place(clue),
        }
        if not left and deduction.technique == "clue-sat":
            return _("The %(number)s at %(clue)s cannot get enough triangles.", **names)
        if not left:
            return _("The %(number)s at %(clue)s has too many triangles.", **names)
        names["cell"] = self._place(deduction.cell)
        if deduction.technique == "clue-sat":
            return _("The %(number)s at %(clue)s needs a triangle at %(cell)s.", **names)
        return _("The %(number)s at %(clue)s takes no triangle at %(cell)s.", **names)

    def _about_edge(self, deduction: Deduction, left: int) -> str:
        edge = self._place(deduction.facts[0][0])
        if not left:
            return _("The edge at %(edge)s can neither turn nor go straight on.", edge=edge)
        names = {"edge": edge, "cell": self._place(deduction.cell)}
        if deduction.technique == "pair-close":
            return _(
                "The edge at %(edge)s cannot go straight on, so it turns at %(cell)s.", **names
            )
        if deduction.technique == "diag-straight":
            return _("The edge at %(edge)s cannot turn, so it goes on at %(cell)s.", **names)
        return _("The edge at %(edge)s goes straight on, so %(cell)s stays white.", **names)

    def _causes(self, deduction: Deduction) -> tuple[Cell, ...]:
        cells = [cell for cell, _pruned in deduction.facts]
        if deduction.arguments:
            cases = (cell for argument in deduction.arguments for cell, _pruned in argument.case)
            cells = [*deduction.source, *cases]
        elif deduction.technique in AT_NUMBER:
            cells.append(number_of(deduction))
        return self._cells(cell for cell in cells if cell != deduction.cell)

    def _place(self, cell: int) -> str:
        return place(self.lattice.cell(cell))

    def _cells(self, cells: Iterable[int]) -> tuple[Cell, ...]:
        return self.lattice.on_board(cells)


def _ruling_out(technique: str, cell: str, lost: int) -> str:
    if lost not in NAME_OF:
        if technique == "corner-angle" and not lost & WHITE:
            return _("Those triangles at %(cell)s would leave a wrong angle of white.", cell=cell)
        if technique == "corner-angle":
            return _("Those marks at %(cell)s would leave a wrong angle of white.", cell=cell)
        if lost & WHITE:
            return _("A white corner at %(cell)s would bend the white into an L.", cell=cell)
        return _("A black corner at %(cell)s would bend the white into an L.", cell=cell)
    names = {"cell": cell, "mark": NAME_OF[lost]}
    if technique == "blocked-side":
        return _("At %(cell)s, the edge of %(mark)s could neither turn nor go on.", **names)
    if technique == "inner-corner":
        return _("At %(cell)s, %(mark)s would bend the white into an L.", **names)
    if technique == "corner-angle":
        return _("At %(cell)s, %(mark)s would leave an L or an edge with no way on.", **names)
    return _("At %(cell)s, %(mark)s leads to a broken rule.", **names)
