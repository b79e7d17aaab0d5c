"""A genre as a third party wrote it for f222af9. It stays as it is, whatever the engine adds.

Each row starts with a number, and that many of the cells after it are shaded, from the left.
"""

from dataclasses import dataclass
from itertools import islice

from puzzles.engine.board import BLANK, DOT, OPEN, Difficulty, Size, as_grid, cell_name, open_cells
from puzzles.engine.codec import read_body, write_body
from puzzles.engine.errors import GridError
from puzzles.engine.guide import Guide, Illustration, Kind, Level, Lineup, Technique
from puzzles.engine.reasoning import GradedPuzzle, Grading, Hint, Violation
from puzzles.engine.search import Position, search
from puzzles.engine.words import counted

NUMBERS = ("0", "1", "2", "3")
KIND = Kind(Size(4, 4), Difficulty.EASY)
BOARD, ANSWER = as_grid(["1..", "2.."]), (".#.", ".##")


def shaded(length, width):
    return BLANK + ("#" * length).ljust(width - 1, BLANK)


@dataclass
class Rows(Position):
    grid: tuple
    filled: tuple = ()

    def settle(self, budget):
        return not GENRE.check(self.grid, self.filled)

    def cases(self):
        width = len(self.grid[0])
        lengths = range(width) if len(self.filled) < len(self.grid) else ()
        return [Rows(self.grid, (*self.filled, shaded(length, width))) for length in lengths]

    def marks(self):
        return self.filled


class TallyCodec:
    glyphs = {"#": "███"}

    def read_url_body(self, size, body):
        return read_body(size, body, {number: (number,) for number in NUMBERS})

    def write_url_body(self, grid):
        return write_body(grid, lambda clue, _: (clue, 0))

    def read_pzprv3(self, token):
        return token

    def read_typed(self, token):
        return token


class Tally:
    name, title = "tally", "Tally"
    guide = Guide("Count.", "A test.", ("Shade from the left.",), (), BOARD, ANSWER, BOARD, ANSWER)
    lineup = Lineup((KIND.size,), KIND, (Level(1, KIND),), None)
    codec = TallyCodec()
    techniques = (Technique("count", Difficulty.EASY, "Count", "Count from the left."),)
    rules = {"tally": "A row must match its number."}
    mark_names = {"#": "shaded"}
    clue_mark = BLANK
    turned_marks = mirrored_marks = {}
    sides = range(4, 5)
    options = ()

    def read_clue(self, token):
        if token not in NUMBERS:
            raise GridError(f"{token!r} is not a Tally clue")
        return token

    def check(self, grid, marks):
        return [
            Violation("tally", ((row, 0),))
            for row, line in enumerate(marks)
            if line.replace(DOT, BLANK) != shaded(int(grid[row][0]), len(line))
        ]

    def clashes(self, grid, marks):
        return [v for v in self.check(grid, marks) if BLANK not in marks[v.cells[0][0]][1:]]

    def solutions(self, grid, limit, budget):
        return list(islice(search(Rows(grid), budget), limit))

    def grade(self, grid, budget):
        solution = tuple(shaded(int(row[0]), len(row)) for row in grid)
        return Grading(Difficulty.EASY, ("count",), 1.0), solution

    def deduce(self, grid, marks, budget):
        row, col = next((r, c) for r, c in open_cells(grid) if marks[r][c] == BLANK)
        number = int(grid[row][0])
        text = f"The row shades {counted(number, 'cell')}, which decides {cell_name((row, col))}."
        return Hint("count", text, (row, col), "#" if col <= number else DOT, ((row, 0),))

    def illustrate(self, technique):
        return Illustration(BOARD, ("...", "..."), self.deduce(BOARD, ("...", "..."), None))

    def draft(self, recipe, rng, budget):
        rows, cols = recipe.size
        grid = as_grid(rng.choice(NUMBERS) + OPEN * (cols - 1) for _ in range(rows))
        grading, solution = self.grade(grid, budget)
        return GradedPuzzle(grid, solution, grading)


GENRE = Tally()
