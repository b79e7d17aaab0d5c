from pathlib import Path

import pytest

from tests.released import surface


@pytest.mark.parametrize("part", ["api", "commands", "routes", "tasks"])
def test_all_that_was_released_is_still_offered(part):
    released = Path(__file__).with_name(f"{part}.txt").read_text().splitlines()

    assert set(released) - getattr(surface, part)() == set()


def test_the_python_that_was_released_is_still_listed_with_its_arguments_and_members():
    def pairs(lines):
        return {(words[0], word) for words in map(str.split, lines) for word in words}

    released = Path(__file__).with_name("python.txt").read_text().splitlines()

    assert pairs(released) - pairs(surface.python()) == set()
