"""Whatever a release stored opens whole. `history.py` tells what its players did."""

import json

from websockets.sync.client import connect

from tests.support.players import PASSWORD, Player, solution_of, solving_moves

# Keys of an answer that follow the clock, or that are advice and wording rather than stored facts.
UNSTORED = {"now", "elapsed_ms", "next", "share_text", "reason", "summary"}

DESK_LISTS = {
    "": "Pools",
    "catalog/pool/": "Tapa",
    "catalog/puzzle/": "Tapa",
    "catalog/puzzle/review/": "簡単すぎる",
    "catalog/daily/": "Shakashaka",
    "catalog/collection/": "Old favourites",
    "curation/report/": "Trop facile",
    "curation/outlier/": "Tapa",
    "curation/result/": "ada",
    "curation/import/": "Pasted text",
    "curation/action/": "cora",
}


def rewritten_columns(table, row):
    """What an upgrade changes on purpose."""
    if table == "django_migrations":
        return {"id", "applied"}
    if table == "catalog_puzzle" and row["source"] == "player":
        return {"code", "title", "credit"}  # They move to a share link.
    return set()


def survives(table, row, rows_after):
    columns = row.keys() - rewritten_columns(table, row)
    return any(all(after[name] == row[name] for name in columns) for after in rows_after)


def read(player, path):
    return player.get(path).raise_for_status().json()


def page_of(player, path):
    return player.http.get(path, follow_redirects=True).raise_for_status().text


def finish(player, game):
    attempt = read(player, f"attempts/{game}/")
    stored = player.send_moves(attempt, solving_moves(attempt)[0]).raise_for_status().json()
    assert stored["seq"] == attempt["seq"] + 1
    assert player.submit(attempt, solution_of(attempt)).raise_for_status().json()["solved"]


def differences(old, new, place):
    """Where an answer no longer says what it said. It may have gained keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old.keys() - UNSTORED:
            yield from differences(old[key], new.get(key, "<missing>"), f"{place} {key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{place} {index}")
    elif old != new:
        yield f"{place} was {old!r} and is {new!r}"


def test_a_releases_history_holds_games_of_every_mode_solved_and_unfinished(upgrade):
    tables = upgrade.tables_before
    games = {(row["mode"], row["solved_at"] is not None) for row in tables["play_attempt"]}
    modes = ["daily", "free", "level", "practice", "puzzle", "race", "coop"]
    assert games == {(mode, solved) for mode in modes for solved in (True, False)}
    # allauth signs its confirmation links, and stores none.
    assert {name for name, rows in tables.items() if not rows} == {"account_emailconfirmation"}


def test_every_row_of_a_release_survives_with_its_values(upgrade):
    for table, rows in upgrade.tables_before.items():
        lost = [row for row in rows if not survives(table, row, upgrade.tables_after[table])]
        assert lost == [], table


def test_old_cookies_sign_in_and_each_player_is_told_what_the_release_told_them(upgrade):
    changes = []
    for name, answers in upgrade.record["answers"].items():
        player = upgrade.returning(name)
        for path, answer in answers.items():
            changes += differences(answer, read(player, path), f"{name}: {path}")
    assert changes == []


def test_an_old_password_signs_in(upgrade):
    player = Player(upgrade.url)
    player.send_form("/accounts/login/", login="ada", password=PASSWORD)
    me = read(player, "me/")
    assert (me["name"], me["preferences"]["theme"]) == ("ada", "dark")


def test_old_ranks_and_streaks_hold(upgrade):
    ada, guest = upgrade.returning("ada"), upgrade.returning("guest")
    leaderboard = read(ada, f"dailies/shakashaka/{upgrade.record['today']}/leaderboard/")
    assert [entry["name"] for entry in leaderboard["entries"]] == ["bob", "ada"]
    assert leaderboard["you"]["rank"] == 2
    assert [read(each, "progress/")["streak"]["current"] for each in (ada, guest)] == [3, 2]


def test_old_games_rooms_and_shared_puzzles_have_their_pages(upgrade):
    games, rooms, desk = (upgrade.record[part] for part in ("games", "rooms", "desk"))
    pages = {
        "/": "Tapa",
        "/progress/": "Tapa",
        "/settings/": "ada@example.com",
        "/calendar/shakashaka/": "Shakashaka",
        "/leaderboard/shakashaka/": "bob",
        "/ladder/tapa/": "bob",
        "/collections/old-favourites/": desk["collected"],
        "/api/v1/me/export/": "Trop facile",
        f"/p/{desk['collected']}/": "Émile",
        f"/p/{desk['own']}/": "Bob’s first",
        f"/play/{games['daily']}/": games["daily"],
        f"/review/{games['solved']}/": "Tapa",
    } | {f"/rooms/{room}/": room for room in rooms.values()}
    ada = upgrade.returning("ada")
    assert [path for path, words in pages.items() if words not in page_of(ada, path)] == []


def test_the_desk_shows_an_old_curator_their_imports_reports_and_log(upgrade):
    cora, desk = upgrade.returning("cora"), upgrade.record["desk"]
    pages = {f"/admin/{path}": words for path, words in DESK_LISTS.items()}
    pages |= {desk["import"]: "not unique", desk["study"]: "Émile"}
    assert [path for path, words in pages.items() if words not in page_of(cora, path)] == []


# The tests below change the site, so they come after those that compare it.


def test_an_old_cookie_opens_an_old_rooms_socket(upgrade):
    room, cookies = upgrade.record["rooms"]["lobby"], upgrade.record["cookies"]["guest"]
    url = f"{upgrade.url.replace('http', 'ws')}/ws/rooms/{room}/"
    headers = {"Cookie": "; ".join(map("=".join, cookies.items()))}
    with connect(url, origin=upgrade.url, additional_headers=headers, proxy=None) as socket:
        assert json.loads(socket.recv(30))["room"]["you"]["is_host"]


def test_an_old_game_goes_on_with_the_hints_that_it_had_left(upgrade):
    guest, game = upgrade.returning("guest"), upgrade.record["games"]["hinted"]
    attempt = read(guest, f"attempts/{game}/")
    log = guest.log_of(attempt)
    resent = {key: log["moves"][0][key] for key in ("id", "cells")}
    assert guest.send_moves(attempt, resent).json()["seq"] == log["seq"]

    guest.post(f"attempts/{game}/hint/").raise_for_status()
    assert read(guest, f"attempts/{game}/")["hints_left"] == 1
    finish(guest, game)


def test_a_daily_begun_on_a_release_is_finished_and_ranked(upgrade):
    ada, game = upgrade.returning("ada"), upgrade.record["games"]["daily"]
    assert ada.start("tapa")["id"] == game
    finish(ada, game)
    assert read(ada, f"attempts/{game}/result/")["standing"]["rank"] == 1


def test_a_race_begun_on_a_release_is_finished_and_rated(upgrade):
    path = f"rooms/{upgrade.record['rooms']['running_race']}/"
    racers = [upgrade.returning("bob"), upgrade.returning("ada")]
    for racer in racers:
        finish(racer, read(racer, path)["attempt"])
    room = read(racers[0], path)
    assert [place["name"] for place in room["standings"]] == ["bob", "ada"]
    assert [entry["races"] for entry in read(racers[0], "ladder/tapa/")["entries"]] == [2, 2]


def test_a_coop_board_begun_on_a_release_is_finished_and_its_room_plays_again(upgrade):
    path = f"rooms/{upgrade.record['rooms']['running_coop']}/"
    ada, guest = upgrade.returning("ada"), upgrade.returning("guest")
    finish(guest, read(guest, path)["attempt"])
    assert read(ada, path)["state"] == "finished"
    assert ada.post(f"{path}start/").raise_for_status().json()["game"]["number"] == 2


def test_a_newcomer_plays_from_a_releases_stock(upgrade):
    newcomer = Player(upgrade.url)
    finish(newcomer, newcomer.start("tapa", "free", size="6x6", difficulty="easy")["id"])
    assert read(newcomer, "progress/")["solved"] == 1
