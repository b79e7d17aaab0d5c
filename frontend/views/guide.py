from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend.techniques import lessons
from frontend.views.page import page
from puzzles.engine.board import GRADES
from puzzles.engine.genre import Genre


@page
def how_to_play(request: HttpRequest, genre: Genre) -> HttpResponse:
    context = {"genre": genre, "lessons": list(lessons(genre.name).values())}
    return render(request, "site/how_to_play.html", context)


@page
def free_play(request: HttpRequest) -> HttpResponse:
    return render(request, "site/free_play.html", {"grades": GRADES})
