from datetime import timedelta

from django.contrib.sessions.models import Session

from accounts import deletion
from accounts.models import Arrival, User
from accounts.tasks import remove_idle_guests


def test_only_idle_guests_are_removed_however_many_batches_it_takes(clock, guest, ada, monkeypatch):
    monkeypatch.setattr(deletion, "REMOVAL_BATCH", 2)
    for _ in range(5):
        User.objects.create_guest()
    clock.shift(timedelta(days=90, seconds=-1))
    name = guest.me()["name"]
    assert remove_idle_guests() == 0
    clock.shift(timedelta(hours=2))
    assert remove_idle_guests() == 5
    assert {user.display_name for user in User.objects.all()} == {"Ada", name}


def test_sessions_and_arrivals_go_once_they_have_expired(clock, guest):
    remove_idle_guests()
    assert (Session.objects.count(), Arrival.objects.count()) == (1, 1)
    clock.shift(timedelta(minutes=1))
    remove_idle_guests()
    assert (Session.objects.count(), Arrival.objects.count()) == (1, 0)
    clock.shift(timedelta(days=90))
    remove_idle_guests()
    assert not Session.objects.exists()


def test_beat_runs_the_removal(settings):
    tasks = [entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()]
    assert remove_idle_guests.name in tasks
