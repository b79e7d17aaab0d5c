"""Replay a hint's steps and chains, and accept each only if its technique really finds it."""

from itertools import takewhile

from puzzles.genres.shakashaka.hints.trail import SHORT_CUTS
from puzzles.genres.shakashaka.state.options import (
    IS_OPEN,
    OPTIONS_OF,
    UNDECIDED,
    WHITE,
    all_but,
    holds,
)
from puzzles.genres.shakashaka.state.position import Position
from puzzles.genres.shakashaka.techniques.lookahead import cases_of
from puzzles.genres.shakashaka.techniques.tables import AT_NUMBER, findings_at


def check_proof(grid, marks, hint):
    position, chains = Position.of(grid, marks), list(hint.chains)
    for step in hint.steps or [hint]:
        cell, lost = loss_of(position, step)
        if step.technique == "probe":
            chain = chains.pop(0)
            assert (chain.cell, OPTIONS_OF[chain.mark]) == (step.cell, lost)
            assert chain.clash
            follow(position, [holds(cell, lost)], chain)
        elif step.technique == "agree":
            check_cases(position, cell, lost, chains)
        else:
            check_step(position, step.technique, cell, lost)
        position.flip(cell, lost)
    assert chains == []
    assert position.options[position.clues.lattice.index(*hint.cell)] == OPTIONS_OF[hint.mark]


def loss_of(position, step):
    cell = position.clues.lattice.index(*step.cell)
    if step.mark:
        assert position.options[cell] & OPTIONS_OF[step.mark]
        return cell, position.options[cell] & ~OPTIONS_OF[step.mark]
    lost = sum(OPTIONS_OF[mark] for mark in step.ruled_out)
    assert lost
    assert not lost & ~position.options[cell]
    return cell, lost


def check_step(position, technique, cell, lost):
    if technique == "blocked-empty":
        assert position.options[cell] == WHITE
        return
    if technique in SHORT_CUTS:
        found = SHORT_CUTS[technique](position.options, position.clues.lattice.stride)
        prunings = [finding.pruned for finding in found if finding.cell == cell]
    else:
        if technique in AT_NUMBER:
            # A number that is already broken may blame any of its neighbours.
            position = position.copy()
            position.flip(cell, UNDECIDED & ~position.options[cell])
        prunings = [
            finding.pruned
            for index, _, quad in position.clues.watches[cell]
            for finding in dict(findings_at(position.keys[index])).get(technique, ())
            if quad[finding.cell] == cell
        ]
    assert lost
    assert any(not lost & ~pruned for pruned in prunings), technique


def follow(position, case, chain):
    """The position that a chain leads to. It has a clash just if some cell has no option."""
    position = position.copy()
    for cell, pruned in case:
        position.flip(cell, position.options[cell] & pruned)
    for step in chain.steps:
        if step.technique != "agree":
            cell, lost = loss_of(position, step)
            check_step(position, step.technique, cell, lost)
            position.flip(cell, lost)
    assert bool(chain.clash) == (0 in position.options)
    return position


def check_cases(position, cell, lost, chains):
    """Every case of the pivot has a chain, which clashes or else rules the same marks out."""
    lattice = position.clues.lattice
    opening = list(takewhile(lambda step: step.technique == "agree", chains[0].steps))
    pivot = lattice.index(*(opening[0].because[0] if opening else chains[0].cell))
    assert opening or IS_OPEN[position.options[pivot]]
    for case in cases_of(position, pivot):
        chain = chains.pop(0)
        assert (lattice.index(*chain.cell), all_but(OPTIONS_OF[chain.mark])) in case
        assert chain.clash or not follow(position, case, chain).options[cell] & lost
        follow(position, case, chain)
