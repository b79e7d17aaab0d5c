from dataclasses import asdict
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.guests import current_player
from frontend.views.page import page
from puzzles.engine.hints import hint_title
from puzzles.engine.validation import blank_marks
from puzzles.play.levels import find_technique
from puzzles.play.models import Attempt, milliseconds
from puzzles.play.review import review as review_of


@page
def review(request: HttpRequest, attempt_id: UUID) -> HttpResponse:
    attempts = Attempt.objects.of(current_player(request)).in_full()
    attempt = get_object_or_404(attempts, pk=attempt_id)
    if not attempt.solved:
        return redirect("play", attempt.pk)
    genre, solve = attempt.puzzle.rules, review_of(attempt)
    replay = {
        "blank": blank_marks(genre, attempt.puzzle.clues),
        "moves": [
            {"cells": move.cells, "at_ms": milliseconds(attempt.started_at, move.made_at)}
            for move in solve.moves
        ],
        "stalls": [asdict(stall) for stall in solve.stalls],
    }
    context = {
        "attempt": attempt,
        "genre": genre,
        "replay": replay,
        "moves_made": sum(bool(move.cells) for move in solve.moves),
        "stalls": [
            (stall, hint_title(genre, stall.hint), find_technique(genre, stall.hint.technique))
            for stall in solve.stalls
        ],
    }
    return render(request, "site/review.html", context)
