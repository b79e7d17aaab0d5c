"""Drills' part in merging a guest, and in exporting a player."""

from typing import Any

from django.db.models import F
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import export_requested, guest_merging
from puzzles.drills.progress import patterns_met, record_tutorial
from puzzles.genres import all_genres
from shakaserver.lib.downloads import paged


@receiver(guest_merging)
def move_learning(guest: User, user: User, **kwargs: Any) -> None:
    guest.answers.update(player=user)
    for result in guest.tutorials.all():
        record_tutorial(user, result.genre, finished=result.finished)


@receiver(export_requested)
def add_learning(user: User, **kwargs: Any) -> dict[str, Any]:
    drills = {"genre": F("drill__genre"), "pattern": F("drill__pattern")}
    answers = paged(user.answers.annotate(**drills), "answered_at")
    fields = ("right", "answered_at", *drills)
    return {
        "tutorials": list(user.tutorials.order_by("genre").values("genre", "finished")),
        "drills": ({name: getattr(answer, name) for name in fields} for answer in answers),
        "patterns_met": {
            genre.name: [pattern.name for pattern in patterns_met(user, genre)]
            for genre in all_genres()
        },
    }
