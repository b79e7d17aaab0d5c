"""A player's statistics, and the review of one solve."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.guests import current_player
from frontend.charts import quilt, time_chart
from frontend.lessons import lessons
from frontend.views.decorators import page
from puzzles.catalog.clock import today
from puzzles.engine.hints import hint_title
from puzzles.engine.validation import blank_marks
from puzzles.genres import all_genres
from puzzles.play.api.serializers.games import StallSerializer
from puzzles.play.levels import find_technique
from puzzles.play.models import Attempt
from puzzles.play.progress import progress_of
from puzzles.play.review import review as review_of

LATEST_SHOWN = 5


@page
def progress(request: HttpRequest) -> HttpResponse:
    figures = progress_of(current_player(request))
    genres = [
        {
            "genre": genre,
            "records": [record for record in figures.records if record.genre is genre],
            "chart": time_chart([solve for solve in figures.recent if solve.genre is genre]),
        }
        for genre in all_genres()
    ]
    context = {
        "progress": figures,
        "quilt": quilt(figures.solves_by_day, today()),
        "genres": [section for section in genres if section["records"]],
        "latest": figures.recent[::-1][:LATEST_SHOWN],
        "costly": [
            (cost, lessons(cost.genre.name)[(cost.pattern or cost.technique).name])
            for cost in figures.costly_techniques
        ],
    }
    return render(request, "progress/progress.html", context)


@page
def review(request: HttpRequest, attempt_id: UUID) -> HttpResponse:
    attempts = Attempt.objects.of(current_player(request)).in_full()
    attempt = get_object_or_404(attempts, pk=attempt_id)
    if not attempt.solved:
        return redirect("play", attempt.pk)
    genre, solve = attempt.puzzle.rules, review_of(attempt)
    replay = {
        "blank": blank_marks(genre, attempt.puzzle.clues),
        "moves": [{"cells": move.cells, "at_ms": move.at_ms} for move in solve.moves],
        "stalls": StallSerializer(solve.stalls, many=True, context={"genre": genre}).data,
    }
    context = {
        "attempt": attempt,
        "genre": genre,
        "replay": replay,
        "moves_made": sum(bool(move.cells) for move in solve.moves),
        "stalls": [
            {
                "stall": stall,
                "title": hint_title(genre, stall.hint),
                "lesson": lessons(genre.name).get(stall.hint.pattern or stall.hint.technique),
                "technique": find_technique(genre, stall.hint.technique),
            }
            for stall in solve.stalls
        ],
    }
    return render(request, "progress/review.html", context)
