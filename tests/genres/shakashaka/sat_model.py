"""Shakashaka as a SAT problem, sharing nothing with the solver.

It is a compact model, so that it makes a fair baseline: five variables
a cell, short clauses only, and none for the cells that are black.
"""

from itertools import combinations, product

from pysat.solvers import Solver

MARKS = ".1234"
# The way that each triangle's white corner points.
WHITE_CORNER = {"1": (1, 1), "2": (1, -1), "3": (-1, 1), "4": (-1, -1)}
POINTING = {corner: mark for mark, corner in WHITE_CORNER.items()}


def sat_solutions(grid, limit=2):
    cells = [(r, c) for r, row in enumerate(grid) for c, token in enumerate(row) if token == "."]
    variables = {key: number for number, key in enumerate(product(cells, MARKS), start=1)}
    found = []
    with Solver(name="minisat22") as solver:
        for clause in _clauses(grid, cells, variables):
            solver.add_clause(clause)
        while len(found) < limit and solver.solve():
            model = solver.get_model()
            chosen = {cell: mark for (cell, mark), v in variables.items() if model[v - 1] > 0}
            found.append(
                tuple(
                    "".join(chosen.get((r, c), "#") for c in range(len(row)))
                    for r, row in enumerate(grid)
                )
            )
            solver.add_clause([-variables[key] for key in chosen.items()])
    return found


def _clauses(grid, cells, variables):
    def some(*keys):
        return [variables[key] for key in keys if key in variables]

    for cell in cells:
        choices = some(*((cell, mark) for mark in MARKS))
        yield choices
        yield from ([-a, -b] for a, b in combinations(choices, 2))
        yield from _edges_turn_or_run_on(cell, some)
    for r, c in product(range(len(grid) - 1), range(len(grid[0]) - 1)):
        yield from _no_l_shape(r, c, some)
    for r, row in enumerate(grid):
        for c, token in enumerate(row):
            if token.isdigit():
                beside = [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
                yield from _all_but(int(token), some(*((cell, ".") for cell in beside)))


def _edges_turn_or_run_on(cell, some):
    r, c = cell
    for mark, (down, right) in WHITE_CORNER.items():
        [triangle] = some((cell, mark))
        for beside, turn, beyond in (
            ((r, c + right), (down, -right), (r - down, c + right)),
            ((r + down, c), (-down, right), (r + down, c - right)),
        ):
            yield [-triangle, *some((beside, POINTING[turn]), (beside, "."))]
            yield [-triangle, *some((beside, POINTING[turn]), (beyond, mark))]


def _no_l_shape(r, c, some):
    """Three white corners at a point need the fourth."""
    around = {(r, c): "1", (r, c + 1): "2", (r + 1, c): "3", (r + 1, c + 1): "4"}
    white = [some((cell, "."), (cell, mark)) for cell, mark in around.items()]
    for place, fourth in enumerate(white):
        for three in product(*white[:place], *white[place + 1 :]):
            yield [-variable for variable in three] + fourth


def _all_but(triangles, whites):
    if triangles > len(whites):
        yield []
        return
    yield from (list(group) for group in combinations(whites, triangles + 1))
    yield from ([-v for v in group] for group in combinations(whites, len(whites) - triangles + 1))
