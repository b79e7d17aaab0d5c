from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from puzzles.catalog import composer
from puzzles.catalog.clock import today
from puzzles.catalog.dailies import schedule_ahead
from puzzles.catalog.models import Daily, Puzzle, Slot
from puzzles.catalog.series import Series
from puzzles.play.fairness import note_solutions_seen
from tests.curation.helpers import act, at, go_ahead, logged, told
from tests.factories import (
    make_attempt,
    make_daily,
    make_daily_attempt,
    make_puzzle,
    solve,
    stock,
    stock_series,
)


def change(desk, days_ahead=0, **form):
    return desk.post(
        at("catalog_daily_day", "shakashaka", today() + timedelta(days=days_ahead)), form
    )


def test_the_calendar_shows_four_weeks_from_monday_with_their_starts(desk, player):
    daily = make_daily()
    make_daily_attempt(player, daily)

    weeks = desk.get(at("catalog_daily_changelist")).context["weeks"]

    days = [booking for week in weeks for day in week.days.values() for booking in day]
    assert [booking.series for booking in days] == ["daily", "challenge"] * 28
    assert [[giant.date.weekday() for giant in week.all_week] for week in weeks] == [[0]] * 4
    assert [(each.date, each.daily.starts) for each in days if each.daily] == [(today(), 1)]


def test_a_gap_is_a_coming_day_with_no_puzzle_to_serve(desk):
    withdrawn = make_daily(days_ago=-1)
    make_daily()
    Puzzle.objects.filter(daily=withdrawn).update(status="retired")

    gaps = desk.get(at("catalog_daily_changelist")).context["gaps"]

    assert Counter(gap.series for gap in gaps) == {"daily": 7, "challenge": 8, "giant": 2}


@pytest.mark.parametrize("series", [Series.CHALLENGE, Series.GIANT])
def test_a_running_challenge_or_giant_is_pinned_apart_from_the_daily(desk, curator, series):
    daily, chosen = make_daily(), make_puzzle()
    note_solutions_seen(curator, [chosen])
    page = at("catalog_daily_day", "shakashaka", series, today())

    said = told(desk.post(page, {"pin": chosen.pk}))

    pinned = Daily.objects.exclude(pk=daily.pk).get(pinned=True, puzzle=chosen)
    assert (pinned.series, pinned.date) == (series, series.first_day(today()))
    assert "you are unranked" in said
    assert "Unpin" in desk.get(page).text
    assert "Unpin it first" in told(desk.post(page, {"swap": ""}))


def test_a_swapped_challenge_takes_a_fit_board_or_waits_for_a_worker_to_compose_one(desk):
    [first] = stock_series()
    stock("tapa", "6x6", "easy")
    page = at("catalog_daily_day", "tapa", "challenge", today())
    desk.post(page, {"swap": ""})
    assert Daily.objects.get().puzzle == first

    warning = desk.post(page, {"swap": ""})
    assert "until a worker has composed another" in warning.text
    assert f"Ordered a board to replace puzzle {first.pk}" in told(go_ahead(desk, warning))
    [gap] = [
        g
        for g in composer.gaps()
        if (g.slot.genre, g.series, g.day) == ("tapa", "challenge", today())
    ]
    composer.fill(gap)

    assert Daily.objects.get(puzzle__status="live").puzzle != first


def set_pattern(desk, series, size, difficulty):
    week = {f"{day}-size": size for day in range(7)}
    week |= {f"{day}-difficulty": difficulty for day in range(7)}
    return desk.post(at("catalog_daily_pattern", "shakashaka", series), week)


def test_a_new_pattern_redraws_the_coming_days_but_for_today_and_pins(desk):
    running, loose, pinned = (make_daily(days_ago=-days) for days in range(3))
    change(desk, 2, pin=pinned.puzzle_id)

    said = told(set_pattern(desk, "daily", "5x6", "easy"))
    [fresh] = stock(size="5x6")
    schedule_ahead()

    assert "Changed 7 weekdays. 1 coming day will draw a new puzzle." in said
    dailies = Daily.objects.filter(series="daily").order_by("date")
    assert [daily.puzzle for daily in dailies] == [running.puzzle, fresh, pinned.puzzle]
    assert not fresh.pool.offered
    assert Puzzle.objects.servable().contains(loose.puzzle)
    assert "Set to 5×6 easy." in desk.get(at("curation_action_changelist")).text


@pytest.mark.parametrize(
    ("series", "size", "cause"),
    [
        ("daily", "21x21", "generated from 4 to 20 cells a side"),
        ("challenge", "5x5", "The challenge is composed"),
        ("giant", "huge", "is not a size"),
    ],
)
def test_a_pattern_that_cannot_be_supplied_is_refused_with_the_cause(desk, series, size, cause):
    before = list(Slot.objects.values())

    assert cause in set_pattern(desk, series, size, "easy").text
    assert list(Slot.objects.values()) == before


@pytest.mark.parametrize("start", ["0001-01-01", "9999-12-31", "soon"])
def test_the_calendar_survives_any_starting_date(desk, start):
    assert desk.get(at("catalog_daily_changelist"), {"from": start}).status_code == 200


def test_a_swap_takes_the_next_puzzle_from_stock_or_says_that_there_is_none(desk):
    make_daily(days_ago=-1)
    spare = make_puzzle()

    change(desk, 1, swap="")

    assert (Daily.objects.get().puzzle, logged()) == (spare, [f"Swapped in puzzle {spare.pk}."])
    assert "no approved puzzle in stock" in told(change(desk, 1, swap=""))


def test_a_pinned_puzzle_leaves_the_stock_and_stays_until_it_is_unpinned(desk):
    chosen = make_puzzle(size="5x5")
    stock(count=3)

    change(desk, 1, pin=chosen.pk)
    schedule_ahead()

    assert Daily.objects.get(pinned=True).puzzle == chosen
    assert not Puzzle.objects.in_stock().filter(pk=chosen.pk).exists()
    assert "Unpin it first" in told(change(desk, 1, swap=""))
    change(desk, 1, unpin="")
    assert not Daily.objects.filter(pinned=True).exists()


@pytest.mark.parametrize("verb", ["swap", "pin"])
def test_a_started_daily_is_replaced_only_after_a_warning(desk, player, verb):
    daily, spare = make_daily(), make_puzzle()
    attempt = make_daily_attempt(player, daily)

    assert "1 player has started" in change(desk, **{verb: spare.pk}).text
    assert Daily.objects.get().puzzle == daily.puzzle

    change(desk, confirmed="", **{verb: spare.pk})
    assert Daily.objects.get().puzzle == spare
    assert solve(attempt).puzzle == daily.puzzle
    assert "was a daily already" in told(change(desk, 2, pin=daily.puzzle_id))


def test_the_admins_own_form_cannot_change_a_daily(desk):
    daily, spare = make_daily(), make_puzzle()

    response = desk.post(at("catalog_daily_change", daily.pk), {"puzzle": spare.pk})

    assert response.url == at("catalog_daily_day", daily.genre, "daily", daily.date)
    assert Daily.objects.get().puzzle == daily.puzzle


def test_pinning_a_puzzle_that_has_been_played_asks_first(desk, player):
    assert "head start" in change(desk, 1, pin=make_attempt(player).puzzle_id).text
    assert not Daily.objects.exists()


def test_pinning_a_collections_puzzle_warns_that_it_is_hidden_until_its_day_is_over(desk, api):
    puzzle = make_puzzle()
    act(desk, "catalog_puzzle", "move", [puzzle], collection_name="Autumn")

    warning = change(desk, 1, pin=puzzle.pk)

    assert "hidden from the collection “Autumn”, and its share link would not open" in warning.text
    assert api.get(f"/p/{puzzle.code}/").status_code == 200
    go_ahead(desk, warning)
    assert Daily.objects.get().puzzle == puzzle


def test_pinning_over_a_pin_warns_and_then_names_both_puzzles(desk):
    first, second = stock(count=2)
    change(desk, 1, pin=first.pk)

    warning = change(desk, 1, pin=second.pk)

    assert f"Puzzle {first.pk} is pinned" in warning.text
    assert f"It takes the place of puzzle {first.pk}." in told(go_ahead(desk, warning))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"status": "pending"}, "is awaiting review"),
        ({"status": "retired"}, "is retired"),
        ({"genre": "tapa"}, "is not a Shakashaka"),
        ({"source": "player"}, "brought by a player"),
        ({"held_until": timezone.now() + timedelta(days=1)}, "running race"),
    ],
)
def test_an_unfit_puzzle_cannot_be_pinned(desk, fields, cause):
    puzzle = make_puzzle()
    Puzzle.objects.update(**fields)

    assert cause in told(change(desk, 1, pin=puzzle.pk, confirmed=""))
    assert not Daily.objects.exists()


def test_the_past_and_bad_numbers_are_refused(desk):
    assert "past daily" in told(change(desk, -1, pin=make_puzzle().pk))
    assert "no puzzle number 0" in told(change(desk, pin="0"))
    assert "Give the number" in told(change(desk, pin="9" * 30))
    assert not Daily.objects.exists()
