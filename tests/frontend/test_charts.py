from datetime import date
from types import SimpleNamespace

import pytest

from frontend.charts import histogram_columns, quilt, time_chart
from puzzles.play.leaderboards import Bar


def solves(*seconds, shared_board=False, spoiled=False):
    flags = {"shared_board": shared_board, "spoiled": spoiled}
    return [SimpleNamespace(solve_ms=1000 * each, **flags) for each in seconds]


def test_histogram_columns_share_the_width_and_the_tallest_fills_the_height():
    columns = histogram_columns([Bar(0, 5, 1, False), Bar(5, None, 4, True)])
    assert [(c.left, c.width, c.top, c.height) for c in columns] == [
        (0, 50, 75, 25),
        (50, 50, 0, 100),
    ]


def test_times_from_after_a_give_up_are_not_plotted():
    chart = time_chart(solves(30, 60) + solves(5, spoiled=True))
    assert [point.solve.solve_ms for point in chart.points] == [30_000, 60_000]


def test_a_doubled_time_always_rises_as_far():
    chart = time_chart(solves(30, 60, 120))
    assert [point.y for point in chart.points] == pytest.approx([100, 50, 0])
    assert [ms for ms, _ in chart.ticks] == [30_000, 60_000, 120_000]


@pytest.mark.parametrize("seconds", [(0, 0), (60, 60), (1, 10**7), (3600, 10**7), (44, 301)])
def test_any_times_stay_on_the_chart(seconds):
    chart = time_chart(solves(*seconds))
    assert len(chart.ticks) >= 2
    assert all(0 <= point.y <= 100 and 0 < point.x < 100 for point in chart.points)


def test_a_chart_needs_two_solo_times():
    assert time_chart(solves(60) + solves(50, 40, shared_board=True)) is None


def test_the_quilt_ends_today_with_each_day_in_its_weekdays_row():
    today = date(2027, 3, 17)
    patches = quilt({today: 3}, today)
    assert (patches[-1].date, patches[-1].solves, patches[-1].week) == (today, 3, 52)
    assert all(patch.weekday == patch.date.weekday() for patch in patches)
    assert sum(patch.solves for patch in patches) == 3
