from uuid import uuid4

import pytest

from accounts.deletion import delete_player
from accounts.export import export_player
from accounts.merge import merge_guest
from puzzles.catalog.models import Puzzle, PuzzleStatus
from puzzles.drills.answers import Verdict, answer, judge
from puzzles.drills.models import Answer, TutorialResult
from puzzles.drills.positions import cut, lit_region
from puzzles.drills.progress import patterns_met
from puzzles.engine.board import BLANK, DOT, open_cells
from puzzles.genres import all_genres, get_genre
from puzzles.play.jobs import whole_of
from tests.concurrency import at_once
from tests.drills.requests import ask, right_mark, send, work_through
from tests.factories import client_for, make_guest, make_player, make_puzzle

pytestmark = pytest.mark.django_db
TAPA = get_genre("tapa")


def blanks(drill):
    return [(row, col) for row, col in open_cells(drill.clues) if drill.marks[row][col] == BLANK]


def correct(drill, cell):
    return (*cell, drill.solution[cell[0]][cell[1]].replace(BLANK, DOT))


@pytest.mark.parametrize("genre", all_genres(), ids=lambda genre: genre.name)
def test_a_reasons_marks_are_right_and_lit_and_only_marks_off_the_solution_miss(genre):
    drills = cut(make_puzzle(genre.name))
    assert len(drills) > 1
    for drill in drills:
        given = whole_of(drill.hint, drill.marks)
        assert {change[:2] for change in given} < set(lit_region(drill).because)
        assert {judge(drill, [change]).verdict for change in given} == {Verdict.RIGHT}
        for cell in blanks(drill):
            for mark in (DOT, *genre.mark_names):
                missed = judge(drill, [(*cell, mark)]).verdict is Verdict.MISSED
                assert missed == ((*cell, mark) != correct(drill, cell))


def test_the_same_pattern_elsewhere_is_right_and_is_explained_there():
    others = [
        (cell, judgement.hint)
        for drill in cut(make_puzzle())
        for cell in blanks(drill)
        if (judgement := judge(drill, [correct(drill, cell)])).hint not in (None, drill.hint)
    ]
    assert others
    assert all(cell in [hint.cell, *(c[:2] for c in hint.also)] for cell, hint in others)


def test_a_correct_mark_for_another_reason_leaves_the_drill_open(ada):
    drill, answer_id = ask(ada, pattern="no-pool"), uuid4()
    cell = next(cell for cell in blanks(drill) if cell != drill.hint.cell)

    aside = send(ada, drill, [correct(drill, cell)], answer_id).json()

    assert aside == {"verdict": "aside", "hint": None}
    assert ask(ada, pattern="no-pool") == drill
    assert send(ada, drill, [right_mark(drill)], answer_id).json()["verdict"] == "right"


@pytest.mark.parametrize("asks_to_be_shown", [False, True])
def test_a_miss_gets_the_walkthrough(ada, asks_to_be_shown):
    drill = ask(ada, pattern="no-pool")
    reply = send(ada, drill, [] if asks_to_be_shown else [[*drill.hint.cell, "#"]]).json()
    assert reply["verdict"] == "missed"
    assert reply["hint"]["walkthrough"][-1]["mark"] == DOT


def test_a_drill_is_sent_without_its_answer(ada):
    sent = ada.post("/api/v1/drills/", {"genre": "tapa", "pattern": "no-pool"}).json()
    assert set(sent) == {"id", "genre", "pattern", "grid", "marks", "nudge", "wants_dot"}
    assert set(sent["nudge"]) == {"pattern", "title", "text", "caption", "because"}


def test_a_repeated_id_keeps_its_first_verdict_and_counts_once(ada):
    drill, answer_id = ask(ada), uuid4()
    first = send(ada, drill, [], answer_id).json()
    assert send(ada, drill, [right_mark(drill)], answer_id).json() == first
    assert send(client_for(make_player()), drill, [], answer_id).status_code == 400
    assert Answer.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_two_answers_at_once_with_one_id_agree(player, ada):
    drill, answer_id = ask(ada), uuid4()
    marks = [[], [tuple(right_mark(drill))]]
    verdicts = at_once(lambda cells: answer(player, drill, answer_id, cells).verdict, marks)
    assert len(set(verdicts)) == Answer.objects.count() == 1


def test_bad_requests_name_their_cause_and_record_nothing(ada):
    drill = ask(ada, pattern="no-pool")
    filled = next(cell for cell in open_cells(drill.clues) if cell not in blanks(drill))
    for cell, cause in [
        ([9, 9, "#"], "outside"),
        ([*drill.hint.cell, "x"], "cannot hold"),
        ([*drill.hint.cell, BLANK], "blank"),
        ([*filled, "#"], "blank"),
    ]:
        response = send(ada, drill, [cell])
        assert (response.status_code, cause in response.text) == (400, True)
    unknown = ada.post("/api/v1/drills/", {"genre": "tapa", "pattern": "x-wing"})
    assert (unknown.status_code, "no-pool" in unknown.text) == (400, True)
    assert not Answer.objects.exists()


def test_a_withdrawn_puzzles_drill_is_neither_judged_nor_served(ada):
    make_puzzle("tapa")
    Puzzle.objects.update(drawn_at="2020-01-01T00:00Z")
    work_through(ada, 1)
    drill = ask(ada)
    Puzzle.objects.update(status=PuzzleStatus.RETIRED)
    assert send(ada, drill, []).status_code == 410
    assert ask(ada).puzzle is None


def test_a_pattern_is_met_after_three_drills_across_signing_in_and_goes_with_the_account(
    player, ada
):
    guest = make_guest()
    as_guest = client_for(guest)
    work_through(as_guest, 2, pattern="bridge")
    as_guest.put("/api/v1/tutorials/tapa/", {"finished": True})
    ada.put("/api/v1/tutorials/tapa/", {"finished": False})
    send(ada, ask(ada, pattern="bridge"), [])
    assert patterns_met(player, TAPA) == []

    merge_guest(guest.pk, player)

    export = export_player(player)
    assert export["patterns_met"] == {"shakashaka": [], "tapa": ["ring", "no-pool", "bridge"]}
    assert export["tutorials"] == [{"genre": "tapa", "finished": True}]
    assert [each["right"] for each in export["drills"]] == [True, True, False]
    delete_player(player)
    assert (Answer.objects.count(), TutorialResult.objects.count()) == (0, 0)
