from dataclasses import replace
from functools import partial

import pytest

from puzzles.engine.board import Difficulty, Size, as_grid
from puzzles.engine.generation import generate
from puzzles.engine.recipe import Recipe, Style
from puzzles.engine.symmetry import grid_fingerprint
from puzzles.genres import genre_names, get_genre

SMALL = ("--size", "6x6", "--difficulty", "easy")


@pytest.mark.parametrize("name", genre_names())
def test_each_puzzle_is_the_one_that_its_seed_stands_for(run, name):
    made = run("generate", name, *SMALL, "--count", "3", "--seed", "s", "--json").objects
    assert [puzzle["seed"] for puzzle in made] == ["s", "s-2", "s-3"]
    for puzzle in made:
        rebuilt = generate(get_genre(name), Recipe(Size(6, 6), Difficulty.EASY), puzzle["seed"])
        assert as_grid(puzzle["grid"]) == rebuilt.grid


@pytest.mark.parametrize("name", genre_names())
def test_the_default_is_the_daily_kind_and_pipes_into_solve(run, name):
    made = run("generate", name, "--seed", "1", "--json")
    (puzzle,) = made.objects
    assert (Size.of(puzzle["grid"]), puzzle["difficulty"]) == get_genre(name).lineup.daily
    del puzzle["seed"]
    (walked,) = run("solve", "-", "--json", "--steps", stdin=made.out).objects
    assert walked["techniques"] == puzzle.pop("techniques")
    assert run("solve", "-", "--json", stdin=made.out).objects == [puzzle]


@pytest.mark.parametrize("name", genre_names())
def test_generate_and_solve_list_the_same_techniques_for_hard_boards(run, name):
    made = run(
        "generate", name, "--size=6x6", "--difficulty=hard", "--count=4", "--seed=1", "--json"
    )
    walked = run("solve", "-", "--json", "--steps", stdin=made.out).objects
    assert [each["techniques"] for each in walked] == [each["techniques"] for each in made.objects]


def test_a_run_has_no_repeats_under_rotation(run):
    tiny = ("--size", "4x4", "--difficulty", "easy", "--seed", "1", "--json")
    made = run("generate", "shakashaka", *tiny, "--count", "10").objects
    genre = get_genre("shakashaka")
    assert len({grid_fingerprint(genre, as_grid(puzzle["grid"])) for puzzle in made}) == 10


def test_people_are_told_the_seed_that_was_picked(run):
    out = run("generate", "tapa", *SMALL).out
    seed = out.splitlines()[0].partition("seed ")[2]
    assert run("generate", "tapa", *SMALL, "--seed", seed).out == out


def test_a_genres_option_is_a_flag(run, monkeypatch):
    asked = []

    def record(genre, recipe, seed):
        asked.append(recipe.options)
        return generate(genre, replace(recipe, options={}), seed)

    monkeypatch.setattr("shakaserver.management.commands.generate.generate", record)
    run("generate", "shakashaka", *SMALL, "--symmetry", "--diamond-share", "0.6", "--seed", "1")
    assert asked == [{"symmetry": True, "diamond-share": 0.6}]


def test_a_composed_board_shows_its_idea_to_people_and_in_json(run):
    request = ("tapa", *SMALL, "--style", "composed", "--symmetry", "--clue-values", "3")
    (made,) = run("generate", *request, "--seed", "s", "--json").objects
    options = {"symmetry": True, "clue-values": 3}
    recipe = Recipe(Size(6, 6), Difficulty.EASY, options=options, style=Style.COMPOSED)
    puzzle = generate(get_genre("tapa"), recipe, "s")

    assert (as_grid(made["grid"]), made["idea"]) == (puzzle.grid, puzzle.idea)
    assert f"Idea: {puzzle.idea}" in run("generate", *request, "--seed", "s").out.splitlines()


def test_the_default_style_is_plain_and_has_no_idea(run):
    request = ("generate", "tapa", *SMALL, "--seed", "s", "--json")
    (made,) = run(*request).objects

    assert run(*request, "--style", "plain").objects == [made]
    assert "idea" not in made


def test_a_composed_request_that_is_not_met_names_its_conditions(run, monkeypatch):
    monkeypatch.setattr(
        "shakaserver.management.commands.generate.generate", partial(generate, units=20_000)
    )
    request = ("tapa", "--size", "20x20", "--style", "composed", "--symmetry", "--clue-values", "1")
    status, out, (error,) = run("generate", *request, "--seed", "s")

    assert (bool(status), out) == (True, "")
    assert "no composed medium 20x20 Tapa with symmetry and clue-values 1 turned up" in error


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ((), "required: GENRE"),
        (("sudoku",), "'sudoku' is not supported"),
        (("tapa", "--size", "big"), "'big' is not a size"),
        (("tapa", "--size", "99x99"), "out of range"),
        (("tapa", "--difficulty", "expert"), "invalid choice"),
        (("tapa", "--count", "0"), "--count: must be a whole number"),
        (("tapa", "--seed", "\udcff"), "--seed: must be printable"),
        (("tapa", "--technique", "luck"), "no technique 'luck'"),
        (("tapa", "--diamond-share", "0.5"), "no option diamond-share"),
        (("shakashaka", "--diamond-share", "nan"), "must be from"),
        (("tapa", "--style", "baroque"), "invalid choice"),
        (("tapa", "--style", "composed", "--size", "5x9"), "from 6 to 20 cells a side"),
        (("tapa", "--symmetry"), "ask for the style composed"),
        (("tapa", "--style", "composed", "--clue-values", "0"), "must be from 1 to 23"),
        (("tapa", "--style", "composed", "--clue-values", "2.5"), "must be a whole number"),
        (("shakashaka", "--clue-values", "3"), "no option clue-values"),
        (("tapa", "--a\nb"), "unrecognized arguments"),
    ],
)
def test_a_bad_request_gives_one_line(run, args, cause):
    status, out, (error,) = run("generate", *args)
    assert (bool(status), out) == (True, "")
    assert cause in error
