import pytest

from puzzles.drills.progress import patterns_met, tutorials_to_offer
from puzzles.engine.board import BLANK, DOT, apply_changes, open_cells
from puzzles.engine.budget import Budget
from puzzles.engine.hints import patterns_of
from puzzles.engine.messages import Message
from puzzles.engine.tutorial import tutorial_of
from puzzles.engine.validation import blank_marks
from puzzles.genres import all_genres, get_genre
from tests.factories import make_attempt, make_puzzle, solve

each_genre = pytest.mark.parametrize("genre", all_genres(), ids=lambda genre: genre.name)


@each_genre
def test_a_tutorial_reaches_its_boards_only_solution_at_its_last_stage(genre):
    tutorial = tutorial_of(genre)
    [solution] = genre.solutions(tutorial.grid, 2, Budget(100_000))
    marks = blank_marks(genre, tutorial.grid)
    for stage in tutorial.stages:
        assert genre.check(tutorial.grid, marks)
        for row, col, mark in stage.marks:
            assert (row, col) in open_cells(tutorial.grid)
            assert marks[row][col] == BLANK
            assert mark == solution[row][col].replace(BLANK, DOT)
        marks = apply_changes(marks, stage.marks)
    assert genre.check(tutorial.grid, marks) == []


@each_genre
def test_a_tutorial_is_short_and_has_words_for_each_mark_and_the_first_two_patterns(genre):
    tutorial = tutorial_of(genre)
    marks = [mark for stage in tutorial.stages for _, _, mark in stage.marks]
    words = [w for s in tutorial.stages for w in (s.title, s.text, s.help, *s.slips.values())]
    assert len(marks) <= 12
    assert set(marks) <= set(tutorial.instructions)
    assert all(isinstance(sentence, Message) for sentence in words)
    assert tutorial.patterns == tuple(pattern.name for pattern in patterns_of(genre)[:2])


def test_finishing_a_tutorial_meets_its_patterns_and_a_later_skip_does_not_undo_it(player, ada):
    tapa = get_genre("tapa")
    ada.put("/api/v1/tutorials/tapa/", {"finished": False})
    assert patterns_met(player, tapa) == []
    for finished in (True, True, False):
        assert ada.put("/api/v1/tutorials/tapa/", {"finished": finished}).status_code == 204
    assert [pattern.name for pattern in patterns_met(player, tapa)] == ["ring", "no-pool"]


def test_a_tutorial_is_offered_until_it_is_skipped_or_a_puzzle_is_solved(player, ada):
    attempt = make_attempt(player, make_puzzle("shakashaka"))
    assert tutorials_to_offer(player) == tutorials_to_offer(None) == list(all_genres())
    solve(attempt)
    assert tutorials_to_offer(player) == [get_genre("tapa")]
    ada.put("/api/v1/tutorials/tapa/", {"finished": False})
    assert tutorials_to_offer(player) == []


def test_an_unknown_genre_has_no_tutorial(ada):
    assert ada.put("/api/v1/tutorials/sudoku/", {"finished": True}).status_code == 404
