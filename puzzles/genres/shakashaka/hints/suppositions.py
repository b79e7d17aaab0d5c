"""The hard techniques, for when no shape gives a mark cheaply."""

from puzzles.genres.shakashaka.hints.reasons import SLIDE, Idea, Reason
from puzzles.genres.shakashaka.hints.search import NO_LIMIT, Search
from puzzles.genres.shakashaka.hints.trail import why_no_more
from puzzles.genres.shakashaka.state.options import IS_OPEN, Fact, holds
from puzzles.genres.shakashaka.techniques.lookahead import agree, cases_of, probe
from puzzles.genres.shakashaka.techniques.tables import MEDIUM

WORTH_SUPPOSING = 45
"""A shape that costs less than this is taken without trying any supposition."""

# Finding a supposition's reasons costs far more than running it, so only the shortest compete.
PROBES_COMPARED = 20
SPLITS_COMPARED = 2
PRUNINGS_COMPARED = 3


def watch_for_suppositions(search: Search) -> None:
    search.later(WORTH_SUPPOSING, _probes)
    search.later(2 * WORTH_SUPPOSING, _agreements)
    search.later(NO_LIMIT, _last_resort)


def _last_resort(search: Search) -> None:
    """Suppose again from all that is now known, for as long as that rules anything out."""
    _probes(search)
    if search.is_idle():
        _agreements(search)
    if not search.is_idle():
        search.later(NO_LIMIT, _last_resort)


def _probes(search: Search) -> None:
    ranked = sorted(
        (length * _detour(search, fact), fact)
        for fact, length in probe(search.position, search.budget)
    )
    limit = NO_LIMIT
    for _, (cell, option) in ranked[:PROBES_COMPARED]:
        if clash := search.suppose((holds(cell, option),), cell, limit):
            search.offer(Reason(Idea.REFUTED, cell, option, (clash,)))
            if not IS_OPEN[search.position.options[cell] & ~option]:
                limit = min(limit, clash.cost + SLIDE)


def _detour(search: Search, pruning: Fact) -> int:
    """How much further a mark is: in the cell itself, in what follows, or past another probe."""
    before = search.position
    if not IS_OPEN[before.options[pruning[0]] & ~pruning[1]]:
        return 2
    after, queue = before.copy(), [pruning]
    after.prune(queue, MEDIUM, search.budget)
    decides = any(IS_OPEN[before.options[c]] and not IS_OPEN[after.options[c]] for c, _ in queue)
    return 3 if decides else 6


def _agreements(search: Search) -> None:
    position, options, splits = search.position, search.position.options, []
    for pivot, prunings, length in agree(position, search.budget):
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
