"""The hard techniques, for when no shape gives a mark cheaply."""

from bisect import insort
from collections.abc import Iterator
from operator import itemgetter

from puzzles.genres.shakashaka.hints.reasons import SLIDE, Idea, Reason
from puzzles.genres.shakashaka.hints.search import NO_LIMIT, Search
from puzzles.genres.shakashaka.hints.trail import why_no_more
from puzzles.genres.shakashaka.hints.trials import Trials
from puzzles.genres.shakashaka.state.options import ANYTHING, IS_OPEN, SPLIT, Fact, holds
from puzzles.genres.shakashaka.techniques.lookahead import cases_of

WORTH_SUPPOSING = 45
"""A shape that costs less than this is taken without trying any supposition."""

WORTH_WIDENING = 150
"""A reason that costs less than this is taken without supposing in every cell."""

FEW = 3
NO_DETOUR = 2

# Finding a supposition's reasons costs far more than running it, so only the shortest compete.
PROBES_COMPARED = 12
SPLITS_COMPARED = 2
PRUNINGS_COMPARED = 3


def watch_for_suppositions(search: Search) -> None:
    search.later(WORTH_SUPPOSING, _narrow_probes)
    search.later(WORTH_WIDENING, _last_resort)


def _narrow_probes(search: Search) -> None:
    """People suppose first in cells that have few options left, and those are few."""
    options = search.position.options
    cells = [cell for cell in search.position.open_cells() if options[cell].bit_count() <= FEW]
    _probes(search, Trials(search.position, search.budget), cells)


def _last_resort(search: Search) -> None:
    """Suppose again from all that is now known, for as long as that rules anything out."""
    trials = Trials(search.position, search.budget)
    _probes(search, trials, search.position.open_cells())
    if search.is_idle():
        _agreements(search, trials)
    if not search.is_idle():
        search.later(NO_LIMIT, _last_resort)


def _probes(search: Search, trials: Trials, cells: list[int]) -> None:
    limit = search.limit
    for cell, option in _shortest(trials, cells):
        if clash := search.suppose((holds(cell, option),), cell, limit):
            search.offer(Reason(Idea.REFUTED, cell, option, (clash,)))
            if not IS_OPEN[search.position.options[cell] & ~option]:
                limit = min(limit, clash.cost + SLIDE)


def _shortest(trials: Trials, cells: list[int]) -> list[Fact]:
    """The refuted options with the shortest ways to a mark, shortest first."""
    best: list[tuple[int, Fact]] = []
    for fact, length in sorted(_refuted(trials, cells), key=itemgetter(1)):
        if len(best) == PROBES_COMPARED and length * NO_DETOUR > best[-1][0]:
            break
        insort(best, (length * _detour(trials, fact), fact))
        del best[PROBES_COMPARED:]
    return [fact for _, fact in best]


def _refuted(trials: Trials, cells: list[int]) -> Iterator[tuple[Fact, int]]:
    """Each option that leads to a conflict, and the length of the way there."""
    options, safe = trials.position.options, 0
    for cell in cells:
        for option in SPLIT[options[cell] & ~(safe >> 8 * cell & ANYTHING)]:
            trial = trials.of((holds(cell, option),))
            if trial.survives:
                # A mark that a surviving trial placed would survive a trial of its own.
                safe |= trial.placed << trial.shift
            else:
                yield (cell, option), trial.length


def _detour(trials: Trials, pruning: Fact) -> int:
    """How much further a mark is: in the cell itself, in what follows, or past another probe."""
    if not IS_OPEN[trials.position.options[pruning[0]] & ~pruning[1]]:
        return NO_DETOUR
    return 3 if trials.of((pruning,)).placed else 6


def _agreed(trials: Trials) -> Iterator[tuple[int, list[Fact], int]]:
    """Each cell or number whose cases agree, what they all prune, and their length."""
    position = trials.position
    for pivot in (*position.clues.numbers, *position.open_cells()):
        cases, doomed, length = cases_of(position, pivot), -1, 0
        for trial in map(trials.of, cases if cases[1:] else ()):
            length += trial.length
            if trial.survives and not (doomed := doomed & trial.lost << trial.shift):
                break
        if doomed > 0:
            lost = enumerate(doomed.to_bytes(len(position.options), "little"))
            # When one of a cell's own options fails, a probe says so more simply.
            if pivot not in (prunings := {cell: options for cell, options in lost if options}):
                yield pivot, list(prunings.items()), length


def _agreements(search: Search, trials: Trials) -> None:
    position, options, splits = search.position, search.position.options, []
    for pivot, prunings, length in _agreed(trials):
        deciding = [(cell, lost) for cell, lost in prunings if not IS_OPEN[options[cell] & ~lost]]
        splits.append((not deciding, length, pivot, deciding or prunings))
    for _, _, pivot, prunings in sorted(splits)[:SPLITS_COMPARED]:
        nearest = sorted(prunings, key=lambda fact: search.lattice.distance(pivot, fact[0]))
        for goal in nearest[:PRUNINGS_COMPARED]:
            ends = [
                search.suppose(case, pivot, NO_LIMIT, goal) for case in cases_of(position, pivot)
            ]
            if all(ends):
                facts = why_no_more(position, pivot)
                needs = (*search.support(facts), *filter(None, ends))
                search.offer(Reason(Idea.AGREED, *goal, needs, (pivot,), case=facts))
