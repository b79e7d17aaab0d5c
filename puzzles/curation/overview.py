"""Whether the site is stocked and good, as a few signs to read at a glance."""

from dataclasses import dataclass

from django.template.defaultfilters import pluralize
from django.urls import reverse

from puzzles.catalog.clock import today
from puzzles.catalog.crashes import jobs_set_aside
from puzzles.catalog.dailies import DAYS_AHEAD
from puzzles.curation.calendar import coming_gaps
from puzzles.curation.feedback import open_reports
from puzzles.curation.models import Result
from puzzles.curation.moderation import review_queue
from puzzles.curation.pool_gauges import Gauge, PoolState
from puzzles.curation.statistics import live_outliers
from puzzles.engine.words import counted
from puzzles.genres import all_genres
from puzzles.play.models import Exclusion
from shakaserver.lib.heartbeat import worker_is_alive


@dataclass(frozen=True)
class Sign:
    title: str
    figure: str
    remark: str
    is_good: bool
    url: str
    is_catching_up: bool = False


def read_signs(gauges: list[Gauge]) -> list[Sign]:
    flagged = Result.objects.filter(exclusion=Exclusion.TOO_FAST).count()
    return [
        _stock(gauges),
        _dailies(),
        _worker(),
        _queue(
            "Review",
            review_queue().count(),
            "puzzle",
            "to decide on",
            _url("catalog_puzzle_review"),
        ),
        _queue(
            "Reports",
            open_reports().count(),
            "report",
            "from players",
            _url("curation_report_changelist"),
        ),
        _queue(
            "Flagged times",
            flagged,
            "time",
            "too fast to rank",
            _url("curation_result_changelist") + f"?exclusion__exact={Exclusion.TOO_FAST}",
        ),
        _outliers(),
    ]


def _stock(gauges: list[Gauge]) -> Sign:
    short = sum(gauge.is_short for gauge in gauges)
    resting = sum(gauge.state == PoolState.RESTING for gauge in gauges)
    paused = sum(gauge.state == PoolState.PAUSED for gauge in gauges)
    counts = {"short": short, "resting": resting, "paused": paused}
    remark = ", ".join(f"{count} {word}" for word, count in counts.items() if count)
    figure = f"{len(gauges) - short} of {len(gauges)}"
    url = _url("catalog_pool_changelist")
    if short and worker_is_alive() and all(g.pool.can_grow for g in gauges if g.is_short):
        return Sign("Pools stocked", figure, f"A worker is filling {short}", True, url, True)
    return Sign("Pools stocked", figure, remark or "None is short", not short, url)


def _dailies() -> Sign:
    gaps = [gap for genre in all_genres() for gap in coming_gaps(genre)]
    url = _url("catalog_daily_changelist")
    if not gaps:
        return Sign("Dailies", counted(DAYS_AHEAD + 1, "day"), "Ready in every series", True, url)
    stuck = [gap for gap in gaps if not gap.is_being_made]
    if not stuck:
        remark = "A worker is making them"
        return Sign("Dailies", f"{len(gaps)} due", remark, True, url, True)
    gap = min(stuck, key=lambda gap: gap.date)
    days = max((gap.date - today()).days, 0)
    remark = f"No {gap.slot.rules.title} {gap.series} yet for {gap.date.day} {gap.date:%B}"
    # The furthest day is missing for a while after each midnight.
    is_good = days >= DAYS_AHEAD
    return Sign("Dailies", counted(days, "day"), remark, is_good, f"{url}?genre={gap.slot.genre}")


def _worker() -> Sign:
    alive = worker_is_alive()
    remark = "Filling pools and checking puzzles" if alive else "Start a worker and beat"
    url = _url("catalog_pool_changelist")
    if alive and (jobs := jobs_set_aside()):
        remark = f"{counted(len(jobs), 'job')} set aside for stopping it. The latest: {jobs[0]}"
        return Sign("Worker", "Alive", remark, False, url)
    return Sign("Worker", "Alive" if alive else "Silent", remark, alive, url)


def _queue(title: str, count: int, noun: str, rest: str, url: str) -> Sign:
    remark = f"{noun.capitalize()}{pluralize(count)} {rest}" if count else "Nothing is waiting"
    return Sign(title, f"{count:,}", remark, not count, url)


def _outliers() -> Sign:
    """Outliers are worth a look, but need no decision."""
    figure, url = f"{live_outliers().count():,}", _url("curation_outlier_changelist")
    return Sign("Outliers", figure, "Far from their grade’s time", True, url)


def _url(name: str) -> str:
    return reverse(f"admin:{name}")
