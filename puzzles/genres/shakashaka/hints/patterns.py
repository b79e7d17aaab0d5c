"""Name the pattern that a reason shows, and sum a hint of several steps up in one sentence."""

from puzzles.engine.board import Difficulty
from puzzles.engine.messages import _
from puzzles.genres.shakashaka.guide import NAME_OF
from puzzles.genres.shakashaka.hints.reasons import Idea, Reason, closure
from puzzles.genres.shakashaka.hints.search import Search
from puzzles.genres.shakashaka.hints.slides import edge_of
from puzzles.genres.shakashaka.state.options import IS_OPEN, WHITE

_NAMES = {
    Idea.ONE_OF_TWO: "one-of-two",
    Idea.PASSING: "past-a-number",
    Idea.WIDTH: "fixed-width",
    Idea.STRANDED: "corner-angle",
    Idea.DEAD_END: "blocked-side",
    Idea.OPPOSITE: "diamond-propagate",
    Idea.INSIDE: "diag-white",
    Idea.STRAIGHT: "diag-straight",
    Idea.FULL: "clue-full",
    Idea.ZERO: "clue-zero",
}
"""The ideas that name a hint by themselves, the most telling first."""


def pattern_of(search: Search, final: Reason) -> str | None:
    reasons = closure([final])
    ideas = {reason.idea for reason in reasons}
    if Idea.SUPPOSED in ideas:
        return None
    bends = [reason for reason in reasons if reason.idea in (Idea.BEND, Idea.CORNER)]
    if bends and ideas.isdisjoint((Idea.ONE_OF_TWO, Idea.PASSING, Idea.STRANDED)):
        return _of_bends(search, bends)
    if name := next((name for idea, name in _NAMES.items() if idea in ideas), None):
        return name
    if final.idea is Idea.TURN:
        return _of_turn(search, final)
    return _of_room(reasons, ideas)


def _of_bends(search: Search, bends: list[Reason]) -> str:
    # An easy board keeps to the names that a beginner knows.
    if len(bends) > 1 and search.grade is not Difficulty.EASY:
        return "double-l"
    bend = max(bends, key=lambda reason: (reason.cost, reason.claim, reason.source))
    if not bend.pruned & WHITE:
        return "trapped-l"
    blanks = sum(IS_OPEN[search.board.options[cell]] for cell in bend.source)
    if blanks == 1:
        return "inner-corner"
    assert bend.finding
    is_lone_dot = (bend.idea, bend.finding.technique, blanks) == (Idea.BEND, "corner-angle", 2)
    return "unfixable-l" if is_lone_dot else "corner-angle"


def _of_turn(search: Search, turn: Reason) -> str:
    assert turn.finding
    stop = turn.finding.facts[1][0]
    if stop == edge_of(turn).beyond and IS_OPEN[search.board.options[stop]]:
        return "early-bounce"
    return turn.finding.technique


def _of_room(reasons: frozenset[Reason], ideas: set[Idea]) -> str:
    if Idea.NEEDED in ideas:
        return "clue-sat" if ideas <= {Idea.NEEDED, Idea.LEFT} else "cramped-number"
    if Idea.COVERED in ideas:
        return "covered-cell"
    growths = [reason.growth for reason in reasons if reason.growth]
    if not growths:
        return "blocked-empty"
    return "blocked-side" if all(growth.dots for growth in growths) else "no-room"


def summary(pattern: str | None, cell: str, mark: str) -> str:
    names = {"cell": cell, "mark": mark}
    match pattern:
        case "inner-corner" | "unfixable-l" | "trapped-l" | "double-l" | "corner-angle":
            return _("Only %(mark)s at %(cell)s both fits and leaves no L of white.", **names)
        case "one-of-two":
            return _(
                "A number’s last triangle must lie in one of two cells, "
                "which leaves %(mark)s at %(cell)s.",
                **names,
            )
        case "clue-sat" | "cramped-number":
            return _("A number needs a triangle at %(cell)s, and only %(mark)s has room.", **names)
        case "past-a-number":
            return _(
                "A triangle’s edge would give a number one triangle too many, "
                "which leaves %(mark)s at %(cell)s.",
                **names,
            )
        case "no-room" | "blocked-side" | "covered-cell" if mark == NAME_OF[WHITE]:
            return _(
                "No triangle at %(cell)s has room for its diamond, so it stays white.", cell=cell
            )
        case None:
            return _("Anything but %(mark)s at %(cell)s leads to a broken rule.", **names)
    return _("Only %(mark)s at %(cell)s leaves every slanted edge room to go on.", **names)
