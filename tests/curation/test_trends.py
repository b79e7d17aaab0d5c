from datetime import timedelta

from puzzles.catalog.clock import day_end, today
from puzzles.catalog.models import Daily
from puzzles.catalog.series import Series
from puzzles.curation import tasks
from puzzles.curation.models import DayTotal, SeriesTotal
from puzzles.curation.trends import count_day, days_to_count, read_trends
from puzzles.play.models import Attempt
from tests.curation.helpers import at
from tests.factories import make_attempt, make_daily, make_daily_attempt, make_player, make_puzzle


def began(attempt, days_ago, seconds=None):
    """Move a game to the first instant of a day, and have it solved in `seconds`."""
    start = day_end(today() - timedelta(days=days_ago + 1))
    solved = {"solved_at": start, "solve_ms": seconds * 1000} if seconds else {}
    Attempt.objects.filter(pk=attempt.pk).update(started_at=start, **solved)


def figures(title):
    trends = read_trends()
    trend = next(t for t in sum(trends.genres, trends.site) if t.title == title)
    return {line.name: line.values[-2:] for line in trend.lines}


def test_a_player_counts_once_a_day_and_returns_on_a_later_one(db, worker):
    puzzle, regular, newcomer = make_puzzle(), make_player(), make_player()
    for player, days_ago in ((regular, 1), (regular, 0), (regular, 0), (newcomer, 0)):
        began(make_attempt(player, puzzle), days_ago)
    make_attempt(make_player(), puzzle, counted=False)

    with worker():
        tasks.count_trends()

    assert DayTotal.objects.count() == 30
    assert figures("Players") == {"Players": [1, 2]}
    assert figures("Returning players") == {"Returning players": [0, 1]}


def test_a_series_counts_its_running_puzzle_and_times_only_unhelped_solves(desk):
    daily, archived = make_daily(), make_daily(days_ago=1)
    for seconds, hints in ((60, 0), (120, 0), (5, 3), (None, 0)):
        began(make_daily_attempt(make_player(), daily, hints_used=hints), 0, seconds)
    began(make_daily_attempt(make_player(), archived, on_the_day=False), 0, 30)

    count_day(today())
    count_day(today())

    assert figures("Shakashaka daily") == {
        "Starts": [None, 4],
        "Completions": [None, 3],
        "Median time": [None, 90_000],
    }
    page = desk.get(at("index")).text
    assert "Median time: 1:30 today, and 1:30 at most." in page
    assert "<td>4</td><td>3</td><td>1:30</td>" in page


def test_a_giant_counts_on_each_day_of_its_week(player):
    monday = Series.GIANT.first_day(today()) - timedelta(weeks=1)
    giant = Daily.objects.create(genre="tapa", series="giant", date=monday, puzzle=make_puzzle())
    began(make_daily_attempt(player, giant), (today() - monday).days - 3)

    for days in range(-1, 8):
        count_day(monday + timedelta(days=days))

    starts = SeriesTotal.objects.order_by("day").values_list("starts", flat=True)
    assert list(starts) == [0, 0, 0, 1, 0, 0, 0]


def test_only_days_that_can_still_change_are_counted_again(db, worker):
    with worker():
        tasks.count_trends()

    assert days_to_count() == [today()]
    DayTotal.objects.update(counted_at=day_end(today() - timedelta(days=1)) - timedelta(hours=2))
    assert days_to_count() == [today() - timedelta(days=n) for n in range(9)]
