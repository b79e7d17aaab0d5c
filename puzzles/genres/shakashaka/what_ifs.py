"""Choose the trials that a person could follow most easily, and spell them out."""

from puzzles.genres.shakashaka.options import IS_OPEN, TRIANGLE, WHITE
from puzzles.genres.shakashaka.tables import MEDIUM
from puzzles.genres.shakashaka.techniques.finding import Fact, holds
from puzzles.genres.shakashaka.techniques.trials import Case, agree, cases_of, probe
from puzzles.genres.shakashaka.trail import Deduction, Trail

# Spelling a trial out costs far more than running it, so only the most promising few compete.
PROBES_COMPARED = 5
SPLITS_COMPARED = 2
BANS_COMPARED = 4

SHORT_ENOUGH = 2
"""No split of cases is worth a look beside a probe of this many steps."""


def shortest_trials(trail: Trail) -> list[Deduction]:
    """The best trial that leads to a mark, after any shorter ones that only rule options out."""
    ranked = sorted(_weighed(trail, _probes(trail)), key=lambda entry: entry[0])
    if all(_weight(_reach(trail, t), fruitful) > SHORT_ENOUGH for _, fruitful, t in ranked):
        ranked = sorted(ranked + _weighed(trail, _agreements(trail)), key=lambda entry: entry[0])
    chosen = []
    for _, fruitful, deduction in ranked:
        chosen.append(deduction)
        if fruitful:
            break
    return chosen


def length_of(trial: Deduction) -> int:
    """How many cells a trial passes through on the way to the one that it is about."""
    cells = {step.cell for argument in trial.arguments for step in argument.deductions}
    return len(cells.union(trial.source) - {trial.cell})


def _weighed(trail: Trail, trials: list[Deduction]) -> list[tuple[int, bool, Deduction]]:
    weighed = []
    for trial in trials:
        fruitful = _is_fruitful(trail, (trial.cell, trial.banned))
        # What a trial borrows from earlier deductions has to be explained as well.
        borrowed = {cell for cell, banned in trial.facts if banned & trail.start[cell]}
        weighed.append((_weight(_reach(trail, trial) + len(borrowed), fruitful), fruitful, trial))
    return weighed


def _reach(trail: Trail, trial: Deduction) -> int:
    """A trial that leaves its own cell open needs at least one more step to reach a mark."""
    return length_of(trial) + IS_OPEN[trail.position.options[trial.cell] & ~trial.banned]


def _weight(length: int, fruitful: bool) -> int:
    """A trial that leads to no mark will need another like it."""
    return length if fruitful else 2 * length + 1


def _is_fruitful(trail: Trail, ban: Fact) -> bool:
    before, after, queue = trail.position, trail.position.copy(), [ban]
    after.ban(queue, MEDIUM, trail.budget)
    return any(IS_OPEN[before.options[c]] and not IS_OPEN[after.options[c]] for c, _ in queue)


def _probes(trail: Trail) -> list[Deduction]:
    refuted = sorted(
        probe(trail.position, trail.budget),
        key=lambda entry: _weight(entry[1], _is_fruitful(trail, entry[0])),
    )
    return [
        _spelled_out("probe", cell, [(case, trail.suppose(case))], (cell, option))
        for (cell, option), _ in refuted[:PROBES_COMPARED]
        for case in [(holds(cell, option),)]
    ]


def _agreements(trail: Trail) -> list[Deduction]:
    """The shortest few, preferring those that decide a cell outright."""
    position, splits = trail.position, []
    for pivot, bans, length in agree(position, trail.budget):
        # When one of a cell's own options fails, a probe says so more simply.
        if pivot not in dict(bans):
            deciding = [(c, lost) for c, lost in bans if not IS_OPEN[position.options[c] & ~lost]]
            splits.append((not deciding, length, pivot, deciding or bans))
    agreements = []
    for _, _, pivot, bans in sorted(splits)[:SPLITS_COMPARED]:
        followed = [(case, trail.suppose(case)) for case in cases_of(position, pivot)]
        nearest = sorted(bans, key=lambda ban: position.clues.lattice.distance(pivot, ban[0]))
        for ban in nearest[:BANS_COMPARED]:
            found = _spelled_out("agree", pivot, followed, ban)
            agreements.append(found._replace(facts=found.facts + _why_no_more(trail, pivot)))
    return agreements


def _why_no_more(trail: Trail, pivot: int) -> tuple[Fact, ...]:
    """The facts that leave a cell or a number no cases but those that were followed."""
    options, clues = trail.position.options, trail.position.clues
    if pivot not in clues.numbers:
        return (holds(pivot, options[pivot]),)
    beside = clues.lattice.beside(pivot)
    return tuple((c, kind) for c in beside for kind in (WHITE, TRIANGLE) if not options[c] & kind)


def _spelled_out(
    technique: str, pivot: int, followed: list[tuple[Case, Trail]], ban: Fact
) -> Deduction:
    argued = [trail.argue(case, ban) for case, trail in followed]
    facts = tuple(fact for _, borrowed in argued for fact in borrowed)
    return Deduction(technique, *ban, facts, (pivot,), tuple(argument for argument, _ in argued))
