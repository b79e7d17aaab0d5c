from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.guests import current_player
from frontend.charts import quilt, time_chart
from frontend.techniques import lessons
from frontend.views.page import page
from puzzles.catalog.clock import today
from puzzles.genres import all_genres
from puzzles.play.progress import progress_of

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
            (cost, lessons(cost.genre.name)[cost.technique.name])
            for cost in figures.costly_techniques
        ],
    }
    return render(request, "site/progress.html", context)
