"""Made-up history, written straight into Postgres by copying real rows."""

from tests.support.services import Postgres

DAYS = 100


def copy_rows(postgres: Postgres, table: str, source: str, **changed: str) -> None:
    """Insert the rows of `table` that `source` selects as `t`, with some columns changed."""
    names = "SELECT column_name FROM information_schema.columns WHERE table_name = %s"
    columns = [name for (name,) in postgres.query(names, table) if name != "id" or name in changed]
    values = [changed.get(name, f't."{name}"') for name in columns]
    quoted = ", ".join(f'"{name}"' for name in columns)
    postgres.query(f"INSERT INTO {table} ({quoted}) SELECT {', '.join(values)} FROM {source}")


def add_puzzles(postgres: Postgres, like: int, count: int) -> None:
    """Puzzles that others have been served, in the pool of the puzzle `like`."""
    copy_rows(
        postgres,
        "catalog_puzzle",
        f"catalog_puzzle t, generate_series(1, {count}) WHERE t.id = {like}",
        fingerprint="md5(random()::text)",
        solution_fingerprint="md5(random()::text)",
        code="left(md5(random()::text), 16)",
        drawn_at="now()",
    )


def add_past_dailies(postgres: Postgres, todays: int) -> None:
    [(puzzle,)] = postgres.query("SELECT puzzle_id FROM catalog_daily WHERE id = %s", todays)
    add_puzzles(postgres, puzzle, DAYS - 1)
    [(newest,)] = postgres.query("SELECT max(id) FROM catalog_puzzle")
    source = f"catalog_daily t, generate_series(1, {DAYS - 1}) n WHERE t.id = {todays}"
    copy_rows(postgres, "catalog_daily", source, date="t.date - n", puzzle_id=f"{newest} + 1 - n")


def add_regulars(postgres: Postgres, like: str, count: int) -> None:
    """Accounts that have solved every daily so far, as in the attempt `like`."""
    [(last,)] = postgres.query("SELECT max(id) FROM accounts_user")
    model = f"play_attempt a WHERE a.id = '{like}'"
    copy_rows(
        postgres,
        "accounts_user",
        f"accounts_user t, generate_series(1, {count}), {model} AND t.id = a.player_id",
        username="left(md5(random()::text), 16)",
    )
    add_solves(postgres, like, f"u.id > {last}")


def add_solves(postgres: Postgres, like: str, players: str) -> None:
    """They share one board, which none of the measured pages reads."""
    copy_rows(
        postgres,
        "play_attempt",
        f"play_attempt t, catalog_daily today, catalog_daily d, accounts_user u "
        f"WHERE t.id = '{like}' AND today.id = t.daily_id AND d.genre = today.genre "
        f"AND d.date <= today.date AND {players} AND (u.id, d.id) <> (t.player_id, t.daily_id) "
        "ORDER BY d.date",
        id="gen_random_uuid()",
        player_id="u.id",
        daily_id="d.id",
        puzzle_id="d.puzzle_id",
        started_at="t.started_at - (today.date - d.date) * interval '1 day'",
        solved_at="t.solved_at - (today.date - d.date) * interval '1 day'",
        solve_ms="20000 + random() * 300000",
        exclusion="''",
        stalls_pending="false",
    )
