"""The pages that teach: how to play, and the levels."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.guests import current_player
from frontend.lessons import lessons
from frontend.views.decorators import page
from puzzles.engine.genre import Genre
from puzzles.play.levels import level_map, level_under_way


@page
def how_to_play(request: HttpRequest, genre: Genre) -> HttpResponse:
    context = {"genre": genre, "lessons": list(lessons(genre.name).values())}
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
    rung = ladder[number - 1]
    lesson = lessons(genre.name)[rung.technique.name] if rung.technique else None
    context = {
        "genre": genre,
        "ladder": ladder,
        "rung": rung,
        "lesson": lesson,
        "under_way": level_under_way(player, genre, number),
    }
    return render(request, "tutorial/level.html", context)
