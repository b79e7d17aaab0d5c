"""The pages that teach: the guided board, how to play, the levels and the drills."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.guests import current_player
from frontend.lessons import lessons
from frontend.views.decorators import page
from puzzles.drills.progress import DRILLS_IN_A_ROUND, patterns_met, patterns_to_meet
from puzzles.engine.genre import Genre
from puzzles.engine.hints import patterns_of
from puzzles.engine.tutorial import Stage, tutorial_of
from puzzles.play.api.serializers.hints import DrawingSerializer
from puzzles.play.levels import find_pattern, level_map, level_under_way
from shakaserver.lib.sentences import sentence


@page
def learn(request: HttpRequest, genre: Genre) -> HttpResponse:
    tutorial = tutorial_of(genre)
    script = {
        "genre": genre.name,
        "grid": tutorial.grid,
        "stages": [_stage_data(stage) for stage in tutorial.stages],
        "instructions": {
            mark: {way: sentence(getattr(words, way)) for way in ("touch", "mouse", "cycle")}
            for mark, words in tutorial.instructions.items()
        },
    }
    context = {
        "genre": genre,
        "script": script,
        "patterns": [find_pattern(genre, name) for name in tutorial.patterns],
        "unscripted": not tutorial.instructions,
    }
    return render(request, "tutorial/learn.html", context)


def _stage_data(stage: Stage) -> dict[str, Any]:
    return {
        "title": sentence(stage.title),
        "text": sentence(stage.text),
        "help": sentence(stage.help),
        "slips": {mark: sentence(words) for mark, words in stage.slips.items()},
        "marks": stage.marks,
        "because": stage.because,
        "drawing": DrawingSerializer(stage.drawing).data,
    }


@page
def how_to_play(request: HttpRequest, genre: Genre) -> HttpResponse:
    taught = lessons(genre.name).values()
    context = {
        "genre": genre,
        "patterns": [lesson for lesson in taught if lesson.has_drills],
        "techniques": [lesson for lesson in taught if not lesson.has_drills],
        "met": patterns_met(current_player(request), genre),
    }
    return render(request, "tutorial/how_to_play.html", context)


@page
def levels(request: HttpRequest, genre: Genre) -> HttpResponse:
    context = {"genre": genre, "ladder": level_map(current_player(request), genre)}
    return render(request, "tutorial/levels.html", context)


@page
def level(request: HttpRequest, genre: Genre, number: int) -> HttpResponse:
    player = current_player(request)
    ladder = level_map(player, genre)
    if not 1 <= number <= len(ladder):
        raise Http404
    rung, taught = ladder[number - 1], lessons(genre.name)
    context = {
        "genre": genre,
        "ladder": ladder,
        "rung": rung,
        "lesson": taught[rung.technique.name] if rung.technique else None,
        "to_meet": [taught[each.name] for each in patterns_to_meet(player, genre, rung.level)],
        "round": DRILLS_IN_A_ROUND,
        "under_way": level_under_way(player, genre, number),
    }
    return render(request, "tutorial/level.html", context)


@page
def drill_list(request: HttpRequest, genre: Genre) -> HttpResponse:
    context = {
        "genre": genre,
        "patterns": patterns_of(genre),
        "met": patterns_met(current_player(request), genre),
    }
    return render(request, "tutorial/drill_list.html", context)


@page
def drills(request: HttpRequest, genre: Genre, name: str) -> HttpResponse:
    """With `?level=`, the round leads on to that level's next pattern, and then to the level."""
    if (pattern := find_pattern(genre, name)) is None:
        raise Http404
    numbered = {str(level.number): level for level in genre.lineup.levels}
    level = numbered.get(request.GET.get("level", ""))
    to_meet = patterns_to_meet(current_player(request), genre, level) if level else []
    context = {
        "genre": genre,
        "pattern": pattern,
        "level": level,
        "next_pattern": next((other for other in to_meet if other != pattern), None),
        "round": DRILLS_IN_A_ROUND,
    }
    return render(request, "tutorial/drills.html", context)
