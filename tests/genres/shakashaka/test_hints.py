import re
from random import Random

import pytest

from puzzles.engine.analysis import analyse
from puzzles.engine.board import GRADES, Difficulty, Size, apply_changes, as_grid
from puzzles.engine.hints import REVEAL, next_hint, solve_path
from puzzles.engine.validation import blank_marks
from puzzles.genres.shakashaka import GENRE
from puzzles.genres.shakashaka.generator.criteria import LONGEST_LOOKAHEAD
from puzzles.genres.shakashaka.guide import GRADE_OF, RANK
from tests.genres.shakashaka.boards import every_step, generated, plenty

# The mark that each technique's illustration leads to, and words that its hint must use.
FIXTURES = {
    "clue-zero": ((1, 3), "o", "allows no triangle"),
    "clue-sat": ((3, 3), "3", "has only two neighbours"),
    "clue-full": ((0, 3), "o", "already has its triangle"),
    "blocked-side": ((2, 1), "1", "any other would leave a sharp white corner"),
    "blocked-empty": ((3, 1), "o", "Any triangle at row 4, column 2 would"),
    "corner-close": ((1, 2), "1", "no room to grow"),
    "pair-close": ((0, 2), "2", "meets the frame and has to turn"),
    "inner-corner": ((2, 1), "1", "bend the white into an L"),
    "diamond-propagate": ((0, 2), "1", "as long as the opposite side"),
    "diag-straight": ((1, 3), "1", "has to go straight on"),
    "diag-white": ((1, 3), "o", "white along its inside"),
    "corner-angle": ((2, 3), "1", "fits no rectangle"),
    "probe": ((2, 3), "o", "too many triangles"),
    "agree": ((2, 2), "o", "each way to give the 3 at row 4, column 3"),
}


@pytest.fixture(scope="module")
def hints():
    puzzles = [generated(Size(10, 10), Difficulty.HARD, seed) for seed in ("test", "a", "b", "c")]
    return [hint for p in puzzles for hint in solve_path(GENRE, p.grid, p.solution)]


@pytest.mark.parametrize("technique", RANK)
def test_each_technique_gives_its_mark_on_its_own_board(technique):
    picture, (cell, mark, words) = GENRE.illustrate(technique), FIXTURES[technique]
    [solution] = analyse(GENRE, picture.grid).solutions

    assert picture.hint == next_hint(GENRE, picture.grid, solution, picture.marks)
    assert (picture.hint.cell, picture.hint.mark) == (cell, mark)
    assert mark.replace("o", ".") == solution[cell[0]][cell[1]]
    assert technique in [step.technique for step in (picture.hint, *picture.hint.steps)]
    assert words in picture.hint.text


def test_every_technique_turns_up_in_real_hints(hints):
    assert {step.technique for hint in hints for step in every_step(hint)} == set(RANK)


def test_a_hint_is_named_for_its_hardest_step_and_its_steps_end_in_its_mark(hints):
    for hint in (hint for hint in hints if hint.steps):
        assert RANK[hint.technique] == max(RANK[step.technique] for step in hint.steps)
        assert (hint.steps[-1].cell, hint.steps[-1].mark) == (hint.cell, hint.mark)
        assert all(step.ruled_out and not step.mark for step in hint.steps[:-1])


def test_a_hint_names_its_cell_and_no_cell_off_the_board(hints):
    for hint in hints:
        assert f"row {hint.cell[0] + 1}, column {hint.cell[1] + 1}" in hint.text
        assert hint.cell not in hint.because
        for part in (*every_step(hint), *hint.chains):
            assert re.fullmatch(r"([A-Z][^.]+\. ?){1,2}", part.text)
            named = re.findall(r"(?:row|column) (-?\d+)", part.text)
            assert all(1 <= int(number) <= 10 for number in named)


def test_a_sentence_names_no_cell_twice(hints):
    for step in (step for hint in hints for step in every_step(hint)[bool(hint.steps) :]):
        named = re.findall(r"row \d+, column \d+", step.text)
        assert len(named) == len(set(named)) or step.technique == "agree", step.text


def test_a_reason_within_one_cell_beats_a_string_of_blocked_sides():
    grid = as_grid(["...3...", ".......", ".....#.", "1....0.", ".....2.", ".......", ".2....."])
    marks = ("o12#12o", "1....4o", "34...#o", "#o1.o#o", "o1oo2#o", "o3oo412", "o#34o34")

    hint = GENRE.deduce(grid, marks, plenty())

    assert {step.cell for step in (hint, *hint.steps)} == {hint.cell}


def test_a_case_of_a_number_says_where_its_triangles_go():
    for chain in GENRE.illustrate("agree").hint.chains:
        assert chain.steps[0].text.startswith("Suppose also that the 3 at row 4, column 3 gets")
        assert chain.steps[0].cell != chain.cell


def test_a_probe_shows_a_short_chain_that_ends_in_a_clash(hints):
    probes = [hint for hint in hints if hint.technique == "probe"]

    assert probes
    for chain in (chain for hint in probes for chain in hint.chains):
        assert chain.clash
        assert chain.steps[-1].mark is None
        assert len({step.cell for step in chain.steps} - {chain.cell}) <= LONGEST_LOOKAHEAD


@pytest.mark.parametrize("difficulty", GRADES)
def test_from_any_right_marks_a_hint_is_right_and_within_the_grade(difficulty):
    puzzle, rng = generated(Size(8, 8), difficulty), Random(1)
    right = [(*hint.cell, hint.mark) for hint in solve_path(GENRE, puzzle.grid, puzzle.solution)]
    # A player who never dots is as welcome as one who does.
    triangles = [change for change in right if change[2] != "o"]
    for changes in (right, triangles) * 20:
        placed = rng.sample(changes, rng.randrange(len(changes)))
        marks = apply_changes(blank_marks(GENRE, puzzle.grid), placed)

        hint = next_hint(GENRE, puzzle.grid, puzzle.solution, marks)

        assert (*hint.cell, hint.mark) in set(right) - set(placed)
        assert GRADE_OF[hint.technique].rank <= difficulty.rank


def test_where_no_technique_helps_a_cell_is_revealed():
    grid = as_grid(["..", ".."])

    assert GENRE.deduce(grid, ("..", ".."), plenty()) is None
    assert next_hint(GENRE, grid, ("12", "34"), ("..", "..")).technique == REVEAL
