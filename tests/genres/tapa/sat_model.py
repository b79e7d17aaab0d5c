"""Tapa for a SAT solver, sharing no code with the engine.

A clue picks one of its ring's fillings. Connectivity is added lazily: each answer with a split
wall earns a cut for each of its parts, and the solver goes on with all that it has learnt.
"""

from functools import cache
from itertools import count, groupby, permutations, product

from pysat.solvers import Solver

RING = [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)]


def sat_solutions(grid, limit=2):
    cells = [(r, c) for r, row in enumerate(grid) for c, token in enumerate(row) if token == "."]
    variables = {cell: number for number, cell in enumerate(cells, start=1)}
    found = []
    with Solver(name="minisat22", bootstrap_with=_local_clauses(grid, variables)) as solver:
        while len(found) < limit and solver.solve():
            true = set(solver.get_model())
            wall = {cell for cell, variable in variables.items() if variable in true}
            parts = list(_parts(wall))
            if len(parts) > 1:
                solver.append_formula(_cuts(parts, variables))
            else:
                found.append(_drawn(grid, wall))
                solver.add_clause([-v if v in true else v for v in variables.values()])
    return found


def _local_clauses(grid, variables):
    fresh = count(len(variables) + 1)
    for r, c in product(range(len(grid)), range(len(grid[0]))):
        block = [variables.get(cell) for cell in product((r, r + 1), (c, c + 1))]
        if all(block):
            yield [-variable for variable in block]
        if grid[r][c] != ".":
            ring = [variables.get((r + down, c + right)) for down, right in RING]
            yield from _clue_clauses(grid[r][c], ring, fresh)


def _clue_clauses(clue, ring, fresh):
    choices = {
        next(fresh): filling
        for filling in fillings(clue)
        if all(variable or not shaded for variable, shaded in zip(ring, filling, strict=True))
    }
    yield list(choices)
    for choice, filling in choices.items():
        for variable, shaded in zip(ring, filling, strict=True):
            if variable:
                yield [-choice, variable if shaded else -variable]


@cache
def fillings(clue):
    return [filling for filling in product((0, 1), repeat=8) if _matches(clue, filling)]


def _matches(clue, filling):
    start = filling.index(0) if 0 in filling else 0
    turned = filling[start:] + filling[:start]
    runs = [str(len(list(run))) for shaded, run in groupby(turned) if shaded]
    wanted = [] if clue == "0" else clue.split(",")
    return len(runs) == len(wanted) and any(
        all(part in ("?", run) for part, run in zip(wanted, order, strict=True))
        for order in permutations(runs)
    )


def _sides(cell):
    r, c = cell
    return [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]


def _parts(wall):
    left = set(wall)
    while left:
        part = [left.pop()]
        for cell in part:
            joined = left.intersection(_sides(cell))
            left -= joined
            part.extend(joined)
        yield part


def _cuts(parts, variables):
    """If a part and the next one both keep a cell, then some cell on the part's rim is shaded."""
    for part, other in zip(parts, parts[1:] + parts[:1], strict=True):
        rim = {side for cell in part for side in _sides(cell) if side in variables} - set(part)
        yield [-variables[part[0]], -variables[other[0]], *(variables[cell] for cell in rim)]


def _drawn(grid, wall):
    return tuple(
        "".join("#" if (r, c) in wall else "." for c in range(len(row)))
        for r, row in enumerate(grid)
    )
