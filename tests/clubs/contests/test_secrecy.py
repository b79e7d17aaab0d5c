from puzzles.clubs.models import ContestPuzzle
from tests.clubs.contests.helpers import Person, refusal
from tests.frontend.pages import json_attributes, words


def test_a_fresh_puzzle_is_neither_analysed_nor_printed_until_the_close(school, ada, wait):
    contest = school.hold(opens=5, closes=65)
    puzzle = ContestPuzzle.objects.first().puzzle
    mirrored = [row[::-1] for row in puzzle.grid]

    def analyse(person, grid, **more):
        return person.post("analysis", genre=puzzle.genre, grid=grid, **more)

    def sheet(person):
        return person.client.get("/worksheet/", {"puzzle": puzzle.code, "answers": "true"})

    wait(5)
    assert ada.get(ada.start(contest)[0]).json()["grid"] == puzzle.grid
    wait(45)
    for person in (ada, school.teacher, Person()):
        assert refusal(analyse(person, puzzle.grid)) == (403, "puzzle_held")
        assert refusal(analyse(person, mirrored, quick=True)) == (403, "puzzle_held")
        page = sheet(person)
        assert "part of a daily, a race or a contest" in words(page)
        assert puzzle.grid not in json_attributes(page, "data-grid")
        assert puzzle.solution not in json_attributes(page, "data-marks")

    wait(15)
    assert analyse(ada, puzzle.grid, quick=True).json()["solutions"] == 1
    assert puzzle.solution in json_attributes(sheet(ada), "data-marks")
