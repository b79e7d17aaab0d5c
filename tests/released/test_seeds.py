"""A released seed keeps its puzzle. `seeds.jsonl` was written by f222af9, and is never remade."""

import json
from pathlib import Path

import pytest

from puzzles.engine.board import Difficulty, Size
from puzzles.engine.generation import generate
from puzzles.engine.recipe import Recipe
from puzzles.genres import get_genre

PINS = list(map(json.loads, Path(__file__).with_name("seeds.jsonl").read_text().splitlines()))


@pytest.mark.parametrize("pin", PINS, ids="{genre}-{size}-{difficulty}-{seed}".format_map)
def test_a_released_seed_still_gives_its_puzzle(pin):
    genre, size = get_genre(pin["genre"]), Size.parse(pin["size"])
    recipe = Recipe(size, Difficulty(pin["difficulty"]), pin["technique"], pin["options"])

    puzzle = generate(genre, recipe, pin["seed"])

    assert puzzle.grid == genre.codec.read_url_body(size, pin["body"])
    assert puzzle.grading.effort == pin["effort"]
