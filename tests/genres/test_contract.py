"""What every genre owes the rest of the service. A new genre joins by existing."""

import ast
import re
from functools import cache
from itertools import permutations
from pathlib import Path
from pkgutil import iter_modules
from random import Random

import pytest

from puzzles.engine.analysis import ANALYSIS_BUDGET, analyse
from puzzles.engine.board import (
    BLANK,
    DOT,
    GRADES,
    OPEN,
    Size,
    apply_changes,
    as_grid,
    open_cells,
)
from puzzles.engine.budget import Budget
from puzzles.engine.errors import BudgetError, GenerationError, GridError
from puzzles.engine.generation import generate
from puzzles.engine.hints import MISTAKE, next_hint, nudge_for, solve_path, techniques_shown
from puzzles.engine.messages import Message
from puzzles.engine.recipe import Recipe
from puzzles.engine.symmetry import grid_fingerprint, orientations, solution_fingerprint
from puzzles.engine.validation import blank_marks, validate_grid, validate_marks
from puzzles.genres import all_genres, genre_names, get_genre
from puzzles.play.levels import practice_kind

ROOT = Path(__file__).parents[2]
SKELETON = {
    "analyst",
    "rules",
    "state",
    "techniques",
    "solver",
    "generator",
    "hints",
    "codec",
    "guide",
    "tutorial",
}


@pytest.fixture(params=genre_names())
def genre(request):
    return get_genre(request.param)


@pytest.fixture(params=GRADES)
def puzzle(request, genre):
    return sample(genre.name, request.param)


@pytest.fixture(params=[genre.name for genre in all_genres() if hasattr(genre, "explain")])
def teacher(request):
    return get_genre(request.param)


@cache
def sample(name, difficulty):
    return generate(get_genre(name), Recipe(Size(6, 8), difficulty), "contract")


@cache
def lessons(name):
    """Each hint of a board of each grade and of each illustration, with its position."""
    genre, found = get_genre(name), []
    for difficulty in GRADES:
        puzzle = sample(name, difficulty)
        marks = blank_marks(genre, puzzle.grid)
        for hint in solve_path(genre, puzzle.grid, puzzle.solution):
            found.append((puzzle.grid, marks, hint))
            marks = apply_changes(marks, [(*hint.cell, hint.mark)])
    pictures = [genre.illustrate_pattern(pattern.name) for pattern in genre.patterns]
    return found + [(picture.grid, picture.marks, picture.hint) for picture in pictures]


def steps_of(hint):
    return [hint, *hint.steps, *(step for chain in hint.chains for step in chain.steps)]


def test_a_puzzle_is_in_the_notation_and_has_just_its_solution(genre, puzzle):
    assert validate_grid(genre, puzzle.grid) == puzzle.grid
    assert validate_marks(genre, puzzle.grid, puzzle.solution) == puzzle.solution
    assert DOT not in "".join(puzzle.solution)
    assert genre.solutions(puzzle.grid, 2, Budget(ANALYSIS_BUDGET)) == [puzzle.solution]


def test_analysis_agrees_with_generation(genre, puzzle):
    analysed = analyse(genre, puzzle.grid).puzzle

    assert analysed.solution == puzzle.solution
    assert analysed.grading.difficulty == puzzle.grading.difficulty
    assert analysed.grading.effort == puzzle.grading.effort


def test_the_checker_takes_the_solution_and_no_board_one_mark_away(genre, puzzle):
    assert genre.check(puzzle.grid, puzzle.solution) == []
    for row, col in open_cells(puzzle.grid):
        for mark in {BLANK, *genre.mark_names} - {puzzle.solution[row][col]}:
            violations = genre.check(
                puzzle.grid, apply_changes(puzzle.solution, [(row, col, mark)])
            )
            assert violations
            assert all(
                violation.rule in genre.rules and violation.cells for violation in violations
            )


def test_hints_finish_a_board_within_its_grade_and_cause_no_clash(genre, puzzle):
    grades = {technique.name: technique.grade.rank for technique in genre.techniques}
    marks, hardest = blank_marks(genre, puzzle.grid), 0

    for hint in solve_path(genre, puzzle.grid, puzzle.solution):
        marks = apply_changes(marks, [(*hint.cell, hint.mark)])
        hardest = max(hardest, grades[hint.technique])
        assert genre.clashes(puzzle.grid, marks) == []
        assert re.fullmatch(r"([A-Z0-9][^.]+\. ?){1,2}", hint.text)

    assert tuple(row.replace(DOT, BLANK) for row in marks) == puzzle.solution
    assert hardest == puzzle.grading.difficulty.rank


def test_a_hint_fits_any_right_board_and_a_mistake_comes_first(genre, puzzle):
    rng = Random(1)
    right = [(*hint.cell, hint.mark) for hint in solve_path(genre, puzzle.grid, puzzle.solution)]
    for _ in range(10):
        (row, col, mark), *placed = rng.sample(right, rng.randrange(1, len(right)))
        marks = apply_changes(blank_marks(genre, puzzle.grid), placed)
        hint = next_hint(genre, puzzle.grid, puzzle.solution, marks)
        assert (*hint.cell, hint.mark) in set(right) - set(placed)

        wrong = rng.choice(sorted({DOT, *genre.mark_names} - {mark}))
        spoilt = apply_changes(marks, [(row, col, wrong)])
        hint = next_hint(genre, puzzle.grid, puzzle.solution, spoilt)
        assert (hint.technique, hint.cell, hint.mark) == (MISTAKE, (row, col), mark)


def test_turning_or_mirroring_a_puzzle_keeps_its_grade_and_fingerprints(genre, puzzle):
    solutions = orientations(as_grid(puzzle.solution), genre.turned_marks, genre.mirrored_marks)
    for grid, solution in zip(orientations(puzzle.grid, {}, {}), solutions, strict=True):
        turned = analyse(genre, grid).puzzle
        assert as_grid(turned.solution) == solution
        assert turned.grading.difficulty == puzzle.grading.difficulty
        assert grid_fingerprint(genre, grid) == grid_fingerprint(genre, puzzle.grid)
        assert solution_fingerprint(genre, turned.solution) == solution_fingerprint(
            genre, puzzle.solution
        )


def test_a_link_body_decodes_to_its_grid(genre, puzzle):
    body = genre.codec.write_url_body(puzzle.grid)

    assert validate_grid(genre, genre.codec.read_url_body(Size(6, 8), body)) == puzzle.grid


def test_one_seed_gives_one_puzzle(genre):
    recipe = Recipe(*genre.lineup.daily)

    first, again, other = (generate(genre, recipe, seed) for seed in "aab")

    assert first == again != other


def test_generation_fails_clearly_when_its_budget_runs_out(genre):
    with pytest.raises(GenerationError, match="within the work budget"):
        generate(genre, Recipe(Size(10, 10), GRADES[-1]), "seed", units=10)


def test_a_search_stops_at_its_budget_and_its_limit(genre):
    empty = as_grid([OPEN * 8] * 8)

    assert len(set(genre.solutions(empty, 3, Budget(ANALYSIS_BUDGET)))) == 3
    with pytest.raises(BudgetError):
        genre.solutions(empty, 10**9, Budget(500))


@pytest.mark.parametrize("token", ["", " ", "9", "-1", "٣", "1,", "x" * 999])
def test_a_token_that_is_no_clue_is_refused(genre, token):
    with pytest.raises(GridError):
        genre.read_clue(token)


def test_every_level_and_technique_has_a_pool_and_boards_whose_hints_show_it(genre):
    lineup = genre.lineup
    wanted = {(level.kind, level.technique) for level in lineup.levels if level.technique}
    wanted |= {(practice_kind(genre, t.name), t.name) for t in genre.techniques}

    assert [level.number for level in lineup.levels] == list(range(1, len(lineup.levels) + 1))
    assert {lineup.daily.size, *(level.kind.size for level in lineup.levels)} <= set(lineup.sizes)
    for kind, technique in sorted(wanted):
        # Hints take the cheapest step, so on some boards they go round the technique.
        boards = (generate(genre, Recipe(*kind, technique), f"contract {n}") for n in range(8))
        paths = (solve_path(genre, made.grid, made.solution) for made in boards)
        assert any(technique in techniques_shown(genre, path) for path in paths), technique


def test_every_technique_is_illustrated(genre):
    for technique in genre.techniques:
        picture = genre.illustrate(technique.name)
        validate_marks(genre, validate_grid(genre, picture.grid), picture.marks)
        assert technique.name in [step.technique for step in steps_of(picture.hint)]


def test_a_walkthrough_ends_by_placing_the_hints_mark(teacher):
    names = {None, *(pattern.name for pattern in teacher.patterns)}
    for _, _, hint in lessons(teacher.name):
        *earlier, last = hint.walkthrough
        assert (last.cell, last.mark) == (hint.cell, hint.mark)
        assert all(slide.mark is None for slide in earlier)
        assert hint.pattern in names
        assert hint.pattern or hint.chains


@pytest.mark.parametrize("difficulty", GRADES)
def test_the_other_marks_of_a_reason_are_right_and_new(teacher, difficulty):
    puzzle, others = sample(teacher.name, difficulty), 0
    marks = blank_marks(teacher, puzzle.grid)
    while hint := next_hint(teacher, puzzle.grid, puzzle.solution, marks):
        for row, col, mark in [(*hint.cell, hint.mark), *hint.also]:
            assert (puzzle.grid[row][col], marks[row][col]) == (OPEN, BLANK)
            assert mark == puzzle.solution[row][col].replace(BLANK, DOT)
            marks = apply_changes(marks, [(row, col, mark)])
        others += len(hint.also)

    assert others


def test_drawings_lie_on_the_board(teacher):
    for grid, _, hint in lessons(teacher.name):
        rows, cols = Size.of(grid)
        for slide in hint.walkthrough:
            drawing = slide.drawing
            marks = [(*ghost.cell, ghost.mark) for ghost in drawing.ghosts]
            marks += [change for case in drawing.cases for change in case.marks]
            clashes = [cell for case in drawing.cases for cell in case.clash]
            points = [p for shape in (*drawing.areas, *drawing.arrows) for p in shape.points]
            assert {(row, col) for row, col, _ in marks} <= set(open_cells(grid))
            assert {mark for _, _, mark in marks} <= {DOT, *teacher.mark_names}
            assert all(0 <= row < rows and 0 <= col < cols for row, col in slide.because)
            # A clash with the frame lies just outside the board.
            assert all(-1 <= row <= rows and -1 <= col <= cols for row, col in clashes)
            # A shape that has no room may be drawn jutting over the frame, by up to a cell.
            assert all(
                -1 <= down <= rows + 1 and -1 <= across <= cols + 1 for down, across in points
            )
            assert all(len(area.points) > 2 for area in drawing.areas)
            assert all(len(arrow.points) > 1 for arrow in drawing.arrows)


def test_a_nudge_lights_another_blank_cell_besides_the_hints_own(teacher):
    for grid, marks, hint in lessons(teacher.name):
        blanks = {(row, col) for row, col in open_cells(grid) if marks[row][col] == BLANK}
        lit = blanks.intersection(nudge_for(teacher, grid, hint, marks).because)
        assert hint.cell in lit
        assert len(lit) >= min(len(blanks), 2)


def test_every_sentence_of_a_hint_is_a_whole_message(teacher):
    for grid, _, hint in lessons(teacher.name):
        nudge = nudge_for(teacher, grid, hint)
        slides = [text for slide in hint.walkthrough for text in (slide.text, slide.caption)]
        proof = [part.text for part in (*steps_of(hint), *hint.chains)]
        for text in (*slides, *proof, nudge.where, nudge.what):
            assert isinstance(text, Message)
            assert re.fullmatch(r"([A-Z0-9][^.]+\. ?)+", text)
            assert not any("." in str(value) for value in text.params.values())
        assert all(text.count(".") == 1 for text in slides)


def test_every_word_of_the_guide_is_a_message(teacher):
    guide, titles = teacher.guide, [level.title for level in teacher.lineup.levels]
    words = [guide.tagline, guide.origin, *guide.rules, *guide.tips, *titles]
    words += [*teacher.rules.values(), *teacher.mark_names.values()]
    words += [text for t in teacher.techniques for text in (t.title, t.summary)]
    words += [text for p in teacher.patterns for text in (p.title, p.summary, p.nudge)]

    assert [text for text in words if not isinstance(text, Message)] == []
    assert len(set(titles)) == len(titles)
    assert len({pattern.title for pattern in teacher.patterns}) == len(teacher.patterns)


def test_each_patterns_illustration_is_the_real_next_hint_and_shows_it(teacher):
    for pattern in teacher.patterns:
        picture = teacher.illustrate_pattern(pattern.name)
        grid, marks = validate_grid(teacher, picture.grid), picture.marks
        grade = teacher.grade(grid, Budget(ANALYSIS_BUDGET))[0].difficulty
        hint = teacher.explain(grid, marks, Budget(ANALYSIS_BUDGET), grade, None)

        assert validate_marks(teacher, grid, marks) == marks
        assert picture.hint.pattern == hint.pattern == pattern.name


@pytest.mark.parametrize("difficulty", GRADES)
def test_a_hint_is_within_the_grade_and_the_nearest_of_its_equals(teacher, difficulty):
    puzzle, rng = sample(teacher.name, difficulty), Random(1)
    grades = {technique.name: technique.grade.rank for technique in teacher.techniques}
    positions = [marks for grid, marks, _ in lessons(teacher.name) if grid == puzzle.grid]
    choices = 0
    for marks in positions[::3]:
        hints = {
            near: next_hint(teacher, puzzle.grid, puzzle.solution, marks, None, near, difficulty)
            for near in rng.sample(list(open_cells(puzzle.grid)), 4)
        }
        assert all(grades[hint.technique] <= difficulty.rank for hint in hints.values())
        for (near, hint), (_, rival) in permutations(hints.items(), 2):
            assert not all(
                abs(r - n) < abs(h - n) for r, h, n in zip(rival.cell, hint.cell, near, strict=True)
            )
        choices += len({hint.cell for hint in hints.values()}) > 1

    assert choices


def test_the_guides_boards_have_just_their_solutions(genre):
    guide = genre.guide

    assert analyse(genre, guide.first_board).solutions == (guide.first_solution,)
    assert analyse(genre, guide.cover_board).solutions == (guide.cover_solution,)


def test_every_genre_has_the_same_skeleton(genre):
    parts = {module.name for module in iter_modules([str(ROOT / "puzzles/genres" / genre.name)])}

    assert parts == SKELETON


def test_the_checker_shares_no_code_with_the_solver(genre):
    package = ROOT / "puzzles/genres" / genre.name
    solver = files_of(package, "state", "techniques", "solver")

    assert solver
    assert imported_parts(genre, files_of(package, "rules")) == set()
    assert "rules" not in imported_parts(genre, solver)


def files_of(package, *parts):
    return [p for p in package.rglob("*.py") if Path(p.relative_to(package).parts[0]).stem in parts]


def imported_parts(genre, paths):
    """The parts of a genre's skeleton that some files import from."""
    text = "".join(path.read_text(encoding="utf-8") for path in paths)
    return set(re.findall(rf"puzzles\.genres\.{genre.name}(?:\.| import )(\w+)", text))


def test_every_genre_has_a_browser_module(genre):
    assert (ROOT / "frontend/static/js/genres" / f"{genre.name}.js").is_file()


def test_no_python_outside_a_genre_spells_its_name():
    names = {genre.name for genre in all_genres()}
    sources = [
        path
        for package in ("accounts", "frontend", "puzzles", "shakaserver")
        for path in (ROOT / package).rglob("*.py")
        if not names & set(path.relative_to(ROOT).parts)
    ]

    offenders = [
        path
        for path in sources
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Constant) and node.value in names
    ]

    assert offenders == []
