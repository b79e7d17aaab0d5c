"""Judges the marks that a player makes in a drill, and records those that end it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from uuid import UUID

from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound, ValidationError

from accounts.models import User
from puzzles.catalog.errors import PuzzleWithdrawnError
from puzzles.catalog.models import PuzzleStatus
from puzzles.drills.models import Answer, Drill
from puzzles.engine.board import BLANK, DOT, OPEN, Change, Difficulty
from puzzles.engine.reasoning import Hint
from puzzles.engine.validation import validate_change
from puzzles.play.errors import PuzzleHeldError
from puzzles.play.fairness import is_secret
from puzzles.play.jobs import Problem, find_hint, whole_of
from shakaserver.lib import engine_pool


class Verdict(StrEnum):
    RIGHT = "right"
    MISSED = "missed"
    ASIDE = "aside"
    """No mark is wrong, but the drill's pattern gives none of them. The drill goes on."""


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    hint: Hint | None = None


def get_drill(drill_id: UUID) -> Drill:
    drill = Drill.objects.select_related("puzzle").filter(pk=drill_id).first()
    if drill is None:
        raise NotFound(_("There is no such drill."))
    if drill.puzzle and drill.puzzle.status != PuzzleStatus.LIVE:
        raise PuzzleWithdrawnError
    if drill.puzzle and is_secret(drill.puzzle):
        raise PuzzleHeldError
    return drill


def answer(player: User, drill: Drill, answer_id: UUID, cells: Sequence[Change]) -> Judgement:
    """A repeated id gets the verdict on the marks that first ended the drill."""
    judgement = judge(drill, cells, player.pk)
    stored = Answer.objects.filter(pk=answer_id).first()
    if stored is None:
        if judgement.verdict is Verdict.ASIDE:
            return judgement
        right = judgement.verdict is Verdict.RIGHT
        details = {"player": player, "drill": drill, "cells": cells, "right": right}
        stored, is_new = Answer.objects.get_or_create(pk=answer_id, defaults=details)
        if is_new:
            return judgement
    if (stored.player_id, stored.drill_id) != (player.pk, drill.pk):
        raise ValidationError({"id": _("Another answer has this id. Give this one a new id.")})
    return judge(drill, [(row, col, mark) for row, col, mark in stored.cells], player.pk)


def judge(drill: Drill, cells: Sequence[Change], player_id: int | None = None) -> Judgement:
    """No marks at all ask for the explanation, which is a miss."""
    for row, col, mark in cells:
        validate_change(drill.rules, drill.grid, (row, col, mark))
        if mark == BLANK or (drill.grid[row][col], drill.marks[row][col]) != (OPEN, BLANK):
            raise ValidationError({"cells": _("An answer puts marks in cells that are blank.")})
    hint = drill.hint
    if not cells or any(_is_wrong(drill, hint, change) for change in cells):
        return Judgement(Verdict.MISSED, hint)
    if _gives(hint, drill, cells):
        return Judgement(Verdict.RIGHT, hint)
    # The pattern may show twice on one board, as at both ends of an edge.
    if drill.solution:
        grade = Difficulty(drill.difficulty)
        problem = Problem(drill.genre, drill.clues, tuple(drill.solution), grade)
        other = engine_pool.run(player_id, find_hint, problem, tuple(drill.marks), cells[0][:2])
        if other and other.pattern == drill.pattern and _gives(other, drill, cells):
            return Judgement(Verdict.RIGHT, other)
    return Judgement(Verdict.ASIDE)


def _gives(hint: Hint, drill: Drill, cells: Sequence[Change]) -> bool:
    return not set(whole_of(hint, tuple(drill.marks))).isdisjoint(cells)


def _is_wrong(drill: Drill, hint: Hint, change: Change) -> bool:
    row, col, mark = change
    if drill.solution is None:
        return (row, col) == hint.cell and mark != hint.mark
    return bool(mark != drill.solution[row][col].replace(BLANK, DOT))
