import io
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from puzzles.engine.analysis import analyse
from puzzles.genres import genre_names

UNSOLVABLE = "tapa/2/2/8i"
AMBIGUOUS = "tapa/2/2/1i"
UNIQUE = "shakashaka/3/2/h1h./"
SHAKASERVER = [sys.executable, "-c", "from shakaserver.cli import main; main()"]


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_each_example_in_the_manual_has_one_solution(run):
    manual = (Path(__file__).parents[2] / "docs" / "formats.md").read_text()
    examples = re.findall(r"```\w*\n(.*?)```", manual, re.DOTALL)

    answers = [run("solve", "-", "--json", stdin=example).objects for example in examples]

    assert [[puzzle["solutions"] for puzzle in answer] for answer in answers] == [
        [1, 1],
        [1],
        [1],
        [1],
    ]


def test_any_count_of_solutions_is_a_success(run):
    result = run("solve", UNSOLVABLE, UNIQUE, AMBIGUOUS, "--json")
    assert (result.status, result.errors) == (0, [])
    assert [(o["solutions"], o["solution"], o["difficulty"]) for o in result.objects] == [
        (0, None, None),
        (1, ["12#", "34#"], "easy"),
        (2, None, None),
    ]


def test_a_puzzle_that_needs_a_lone_question_mark_to_be_0_says_so(run):
    link = "https://puzz.link/p?tapa/5/5/j.g42n3n"
    needy, broken = run("solve", link, "tapa/2/2/8.h", "--json").objects
    assert (needy["solutions"], broken["solutions"], "note" in broken) == (0, 0, False)
    assert needy["note"].startswith("puzz.link lets a lone ? be 0, and this puzzle needs that.")
    assert f"no solution\n{needy['note']}" in run("solve", link).out


def test_too_many_lone_question_marks_to_try_get_a_cautious_note(run):
    (answer,) = run("solve", "tapa/8/8/8" + "." * 39 + "zj", "--json").objects
    assert "may need that" in answer["note"]


def test_people_see_the_solved_board(run):
    out = run("solve", UNIQUE).out
    assert "Shakashaka 2×3: one solution, easy" in out
    assert " 1 │█◤ │ ◥█│ 1 │\n   ├───┼───┼───┤\n 2 │█◣ │ ◢█│███│" in out


def test_steps_explain_every_mark(run):
    (solved,) = run("solve", UNIQUE, "--steps", "--json").objects
    assert sorted(step["mark"] for step in solved["steps"]) == list("1234")
    out = run("solve", UNIQUE, "--steps").out
    assert all(step["walkthrough"][-1]["text"] in out for step in solved["steps"])


@pytest.mark.parametrize("name", genre_names())
def test_steps_give_people_each_walkthrough_a_sentence_to_a_line(run, name):
    hard = ("generate", name, "--size", "7x7", "--difficulty", "hard", "--seed", "3", "--steps")
    (made,) = run(*hard, "--json").objects
    told = re.split(r"^ +\d+\. .*\n", run(*hard).out, flags=re.MULTILINE)[1:]

    assert any(hint["chains"] for hint in made["steps"])
    for hint, text in zip(made["steps"], told, strict=True):
        slides = hint["walkthrough"]
        assert [line.strip() for line in text.strip().splitlines()] == [s["text"] for s in slides]
        assert (slides[-1]["cell"], slides[-1]["mark"]) == (hint["cell"], hint["mark"])
        assert hint["pattern"] or hint["chains"]


def test_solving_goes_on_past_bad_entries_and_fails_at_the_end(run, tmp_path):
    path = tmp_path / "list.txt"
    path.write_text(f"{UNIQUE}\ntapa/2/2/g\n{AMBIGUOUS}\n")
    result = run("solve", "missing.txt", str(path), str(tmp_path), "--json")
    assert (result.status, len(result.objects)) == (1, 2)
    missing, cut, folder = result.errors
    assert missing == "error: missing.txt: it cannot be read: no such file or directory"
    assert "line 2: the link ends" in cut
    assert "is a directory" in folder


def test_solving_goes_on_past_an_exhausted_budget(run, monkeypatch):
    budgets = iter([0, 100_000])
    monkeypatch.setattr(
        "shakaserver.management.commands.solve.analyse",
        lambda genre, grid: analyse(genre, grid, next(budgets)),
    )
    result = run("solve", AMBIGUOUS, UNIQUE, "--json")
    assert (result.status, len(result.objects)) == (1, 1)
    assert "work budget" in result.errors[0]


def test_the_genre_option_stands_in_for_the_name(run):
    (solved,) = run("solve", "-", "--genre", "Tapa", "--json", stdin=". 2\n. .").objects
    assert solved["genre"] == "tapa"


def test_other_code_gets_a_command_error():
    with pytest.raises(CommandError, match="not supported"):
        call_command("solve", UNIQUE, genre="sudoku")


def test_a_long_run_shows_a_bar_on_a_terminal(monkeypatch):
    monkeypatch.setattr("puzzles.terminal.command.QUIET_SECONDS", 0)
    monkeypatch.setenv("TERM", "xterm")
    out, errors = io.StringIO(), Terminal()
    call_command("solve", UNIQUE, AMBIGUOUS, json=True, stdout=out, stderr=errors)
    assert "2/2" in errors.getvalue()
    assert len(out.getvalue().splitlines()) == 2


def test_solve_needs_neither_a_data_folder_nor_unicode(tmp_path):
    env = {**os.environ, "SHAKA_DATA_DIR": str(tmp_path / "data"), "PYTHONIOENCODING": "ascii"}
    command = [*SHAKASERVER, "solve", f"{UNIQUE}#title=Caf%C3%A9"]
    done = subprocess.run(command, env=env, capture_output=True, text=True, check=True)
    assert done.stdout.startswith("Caf?\nShakashaka 2x3")
    assert "|#/ | \\#| 1 |" in done.stdout
    assert list(tmp_path.iterdir()) == []


def test_a_closed_pipe_ends_solve_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*SHAKASERVER, "solve", UNIQUE], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")
