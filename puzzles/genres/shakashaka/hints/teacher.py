"""The next hint: the mark whose reason is cheapest for a person, explained three ways."""

from collections.abc import Iterator

from puzzles.engine.board import Cell, Change, Difficulty, Grid, Marks
from puzzles.engine.budget import Budget
from puzzles.engine.messages import place
from puzzles.engine.reasoning import Hint
from puzzles.genres.shakashaka.guide import NAME_OF, RANK
from puzzles.genres.shakashaka.hints.patterns import pattern_of, summary
from puzzles.genres.shakashaka.hints.proofs import proof_of, unprovable
from puzzles.genres.shakashaka.hints.reasons import Idea, Reason
from puzzles.genres.shakashaka.hints.search import Search
from puzzles.genres.shakashaka.hints.shapes import watch_for_shapes
from puzzles.genres.shakashaka.hints.slides import Walkthrough
from puzzles.genres.shakashaka.hints.steps import Narrator
from puzzles.genres.shakashaka.hints.suppositions import watch_for_suppositions
from puzzles.genres.shakashaka.state.options import MARK_OF, UNDECIDED
from puzzles.genres.shakashaka.state.position import Position


def deduce(grid: Grid, marks: Marks, budget: Budget) -> Hint | None:
    return explain(grid, marks, budget, Difficulty.HARD, None)


def explain(
    grid: Grid, marks: Marks, budget: Budget, grade: Difficulty, near: Cell | None
) -> Hint | None:
    board = Position.of(grid, marks)

    def distance(reason: Reason) -> tuple[int, int]:
        row, col = board.clues.lattice.cell(reason.cell)
        return (row - near[0]) ** 2 + (col - near[1]) ** 2 if near else 0, reason.cell

    # A large rectangle can show more than the grade's techniques prove. That is rare and slow to
    # check, so only the winner is checked.
    barred: set[tuple[Idea, int, int]] = set()
    while True:
        search = Search(board, grade, budget, barred)
        watch_for_shapes(search)
        if grade.rank >= Difficulty.HARD.rank:
            watch_for_suppositions(search)
        equals = search.cheapest()
        if search.clash or not equals:
            return None
        final = min(equals, key=distance)
        if not (unproved := unprovable(board, final, grade, budget)):
            return _hint(search, final, equals)
        barred |= {reason.claim for reason in unproved}


def _hint(search: Search, final: Reason, equals: list[Reason]) -> Hint:
    board, narrator = search.board, Narrator(search.clues)
    cell, option = search.lattice.cell(final.cell), UNDECIDED & ~final.pruned
    proof = proof_of(board, final, search.grade, search.budget)
    steps = tuple(narrator.steps(proof, board.options))
    also = tuple(_also(search, final, equals))
    slides = tuple(Walkthrough(search, final, bool(also)).slides)
    pattern = pattern_of(search, final)
    because = {other for slide in slides for other in (*slide.because, slide.cell or cell)}
    return Hint(
        technique=max((step.technique for step in steps), key=RANK.__getitem__),
        text=summary(pattern, place(cell), NAME_OF[option]) if slides[1:] else slides[0].text,
        cell=cell,
        mark=MARK_OF[option],
        because=tuple(sorted(because - {cell})),
        steps=steps if steps[1:] else (),
        chains=tuple(narrator.chains(proof, board.options)),
        pattern=pattern,
        walkthrough=slides,
        also=also,
    )


def _also(search: Search, final: Reason, equals: list[Reason]) -> Iterator[Change]:
    """The other marks that the same reason gives."""
    for other in sorted(equals, key=lambda reason: reason.cell):
        if other is not final and _gist(other) == _gist(final) is not None:
            yield *search.lattice.cell(other.cell), MARK_OF[UNDECIDED & ~other.pruned]


def _gist(reason: Reason) -> tuple[object, ...] | None:
    """What the marks of one group have in common."""
    if reason.idea is Idea.LEFT and [need.idea for need in reason.needs] == [Idea.NEEDED]:
        return Idea.NEEDED, reason.needs[0].source
    if reason.idea in (Idea.ZERO, Idea.FULL, Idea.ONE_OF_TWO, Idea.WIDTH):
        return reason.idea, reason.source
    return None
