"""How pages slow as the database grows tenfold, and choosing as a pool grows a hundredfold.

The history is 100 dailies solved by 1,000 players, and then by 10,000, so today's leaderboard
grows tenfold too. Each request is timed against a probe made just before it, so that a change in
the machine's speed between the two sizes cancels out.
"""

import sys
import time
from collections.abc import Callable
from statistics import median

import httpx

from benchmarks.service import history
from benchmarks.service.site import running_site
from benchmarks.timing import Figure, report
from tests.support.players import PASSWORD, Player, solution_of
from tests.support.servers import Web, manage
from tests.support.services import Postgres

REPEATS = 60
FREE = {"genre": "shakashaka", "mode": "free", "size": "8x8", "difficulty": "easy"}
COUNT_DAYS = """
import time
from puzzles.curation import trends

for day in trends.days_shown():
    start = time.perf_counter()
    trends.count_day(day)
print(time.perf_counter() - start)
"""

Requests = dict[str, Callable[[], httpx.Response]]


def seconds(request: Callable[[], httpx.Response]) -> float:
    start = time.perf_counter()
    request().raise_for_status()
    return time.perf_counter() - start


def measure(postgres: Postgres, player: Player, requests: Requests) -> list[tuple[float, float]]:
    """Each request's median in seconds, and in probes."""
    postgres.query("VACUUM ANALYZE")
    postgres.query("CHECKPOINT")
    results = []
    for request in requests.values():
        pairs = [(seconds(lambda: player.get("me/")), seconds(request)) for _ in range(REPEATS)]
        probe, own = map(median, zip(*pairs, strict=True))
        results.append((own, own / probe))
    return results


def compare(
    postgres: Postgres, player: Player, requests: Requests, grow: Callable[[], None]
) -> list[Figure]:
    before = measure(postgres, player, requests)
    grow()
    after = measure(postgres, player, requests)
    figures = []
    for name, (_, small), (time_taken, large) in zip(requests, before, after, strict=True):
        figures.append(Figure(f"{name}, at the larger size", 1000 * time_taken, " ms"))
        figures.append(Figure("Slowdown", large / small, "×", at_most=1.5))
    return figures


def count_trends(web: Web) -> float:
    """Count every day that the overview shows, and return the seconds that today took."""
    return float(manage(web.env, "shell", "-c", COUNT_DAYS).stdout.split()[-1])


def growing_history(web: Web, postgres: Postgres, player: Player) -> list[Figure]:
    attempt = player.start()
    player.submit(attempt, solution_of(attempt)).raise_for_status()
    like = attempt["id"]
    [(daily, me)] = postgres.query("SELECT daily_id, player_id FROM play_attempt")
    history.add_past_dailies(postgres, daily)
    history.add_solves(postgres, like, f"u.id = {me}")
    counting = []

    def grow(regulars: int) -> None:
        history.add_regulars(postgres, like, regulars)
        postgres.query("ANALYZE")
        counting.append(count_trends(web))

    grow(999)
    curator = Player(web.url)
    curator.send_form("/accounts/signup/", username="curator", password1=PASSWORD)
    rights = "is_staff = true, is_superuser = true"
    postgres.query(f"UPDATE accounts_user SET {rights} WHERE username = 'curator'")
    requests: Requests = {
        "Starting the daily": lambda: player.post("attempts/", {**FREE, "mode": "daily"}),
        "Daily page": lambda: player.http.get("/daily/shakashaka/"),
        "Leaderboard page": lambda: player.http.get("/leaderboard/shakashaka/"),
        "Progress page": lambda: player.http.get("/progress/"),
        "Curator's overview": lambda: curator.http.get("/admin/"),
    }
    figures = compare(postgres, player, requests, lambda: grow(9000))
    return [*figures, Figure("A worker's count of today's trends", 1000 * counting[-1], " ms")]


def growing_pool(postgres: Postgres, player: Player) -> list[Figure]:
    first = player.start(**FREE)["id"]
    [(like,)] = postgres.query("SELECT puzzle_id FROM play_attempt WHERE id = %s", first)
    history.add_puzzles(postgres, like, 999)
    requests: Requests = {"Choosing a puzzle": lambda: player.post("attempts/", FREE)}
    return compare(postgres, player, requests, lambda: history.add_puzzles(postgres, like, 99_000))


def main() -> None:
    with running_site(web_processes=1) as site:
        player = Player(site.web.url)
        player.send_form("/accounts/signup/", username="regular", password1=PASSWORD)
        met = [
            report(
                "100,000 to 1,000,000 attempts", growing_history(site.web, site.postgres, player)
            ),
            report("1,000 to 100,000 puzzles in a pool", growing_pool(site.postgres, player)),
        ]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
