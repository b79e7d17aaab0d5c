"""The sentences that sum up an analysis or a proposal."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from puzzles.engine.board import Difficulty
from puzzles.engine.setting.proposals import Outcome, Proposal
from puzzles.engine.setting.report import Part, Report
from shakaserver.lib.sentences import close_up


def of_report(report: Report) -> str:
    if report.solutions is None:
        return _("The solver ran out of time before it could count the solutions.")
    sentences = [_count(report)]
    if report.conflict:
        sentences.append(_conflict(len(report.conflict)))
    shortfalls = {
        Part.AMBIGUOUS: _("The solver ran out of time, so they may differ in other cells too."),
        Part.CONFLICT: _("The solver ran out of time, so fewer clues may be to blame."),
        Part.REDUNDANT: _("The solver ran out of time before it had tried removing every clue."),
        Part.DEDUCED: _("The solver ran out of time, so more marks may follow from the clues."),
        Part.DIFFICULTY: _("The solver ran out of time before it could grade the puzzle."),
        Part.PATH: _("The solver ran out of time, so only the start of the solve path is shown."),
    }
    return close_up(" ".join(sentences + [shortfalls[part] for part in report.unfinished]))


def of_finish(proposal: Proposal, wanted: Difficulty) -> str:
    count, is_easier = len(proposal.changes), proposal.difficulty != wanted
    if proposal.outcome is Outcome.UNSOLVABLE:
        return _("Adding clues cannot give this grid a solution. Change one of your own first.")
    if proposal.outcome is Outcome.UNCHANGED:
        if is_easier:
            return _("This puzzle already has one solution, and is easier than that. Try Thin.")
        return _("This puzzle already has one solution, at that difficulty.")
    if proposal.outcome is not Outcome.PROPOSED:
        return _("The solver found no way to finish this in time. Add some clues, or try again.")
    verdict = ngettext(
        "With %(count)d more clue, this has one solution.",
        "With %(count)d more clues, this has one solution.",
        count,
    ) % {"count": count}
    if is_easier:
        verdict += " " + _("It is easier than you asked for, but nothing harder was found.")
    if proposal.cut_short:
        verdict += " " + _("The solver ran out of time, so some of them may not be needed.")
    return close_up(verdict)


def of_thin(proposal: Proposal) -> str:
    count = len(proposal.changes)
    refusals = {
        Outcome.UNSOLVABLE: _("This grid has no solution, so it cannot be thinned."),
        Outcome.NOT_UNIQUE: _("This grid has more than one solution, so it cannot be thinned."),
        Outcome.UNCHANGED: _("No clue can go with this difficulty and symmetry."),
        Outcome.UNDECIDED: _("The solver ran out of time before it found a clue that can go."),
    }
    if proposal.outcome in refusals:
        return refusals[proposal.outcome]
    verdict = ngettext("%(count)d clue can go.", "%(count)d clues can go.", count) % {
        "count": count
    }
    more = _("The solver ran out of time before it had tried removing every clue.")
    return close_up(f"{verdict} {more}") if proposal.cut_short else verdict


def _count(report: Report) -> str:
    if report.solutions == 0:
        return _("This grid has no solution.")
    if report.solutions == 1:
        return _("This puzzle has exactly one solution.")
    return ngettext(
        "This grid has several solutions, which differ in %(count)d cell.",
        "This grid has several solutions, which differ in %(count)d cells.",
        len(report.ambiguous),
    ) % {"count": len(report.ambiguous)}


def _conflict(count: int) -> str:
    return ngettext(
        "The marked clue cannot hold.",
        "The %(count)d marked clues cannot all hold.",
        count,
    ) % {"count": count}
