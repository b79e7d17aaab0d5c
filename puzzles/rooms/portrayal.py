"""A room as one viewer may see it. This is the only place that decides what they are told."""

from datetime import datetime
from typing import Any

from accounts.models import User
from puzzles.rooms.models import Entry, Game, Member
from puzzles.rooms.scenes import Scene
from puzzles.rooms.shares import share_marked

Json = dict[str, Any]


def portray(scene: Scene, viewer: User | None) -> Json:
    """Plain JSON, since every socket asks for it again and again. `RoomSerializer` is its shape."""
    room, member = scene.room, scene.member_of(viewer)
    entry = scene.entry_of(viewer)
    return {
        "code": room.code,
        "kind": room.mode,
        "state": scene.state.value,
        "genre": room.genre,
        "size": str(room.size),
        "difficulty": room.difficulty,
        "own_puzzle": room.puzzle_id is not None,
        "quick": room.quick,
        "rated": scene.next_is_rated,
        "now": _time(scene.now),
        "you": member and _member(scene, member),
        "attempt": entry and str(entry.attempt_id),
        "players": [_member(scene, player) for player in scene.players],
        "spectators": [_member(scene, spectator) for spectator in scene.spectators],
        "game": scene.game and _game(scene, scene.game, viewer),
        "standings": [_standing(place, each) for place, each in enumerate(scene.finishers, 1)],
    }


def _member(scene: Scene, member: Member) -> Json:
    return {
        "id": member.pk,
        "name": member.player.display_name,
        "seat": member.seat,
        "is_host": member.is_host,
        "is_guest": member.player.is_guest,
        "presence": member.presence_at(scene.now).value,
    }


def _game(scene: Scene, game: Game, viewer: User | None) -> Json:
    puzzle, is_open, own = game.puzzle, scene.shows_boards_to(viewer), scene.entry_of(viewer)
    rivals = scene.rivals
    return {
        "number": game.number,
        "kind": game.mode,
        "genre": puzzle.genre,
        "size": str(puzzle.size),
        "difficulty": puzzle.difficulty,
        "rated": bool(rivals),
        "started_at": _time(game.started_at),
        "closes_at": _time(game.closes_at),
        "grid": puzzle.grid if is_open else None,
        "authors": game.authors if is_open else None,
        "entries": [
            _entry(scene, entry, entry == own, is_open) | {"rated": entry in rivals}
            for entry in scene.entries
        ],
    }


def _entry(scene: Scene, entry: Entry, is_you: bool, is_open: bool) -> Json:
    attempt = entry.attempt
    return {
        "seat": attempt.seat,
        "name": attempt.player.display_name,
        "is_you": is_you,
        "status": scene.status_of(entry).value,
        "progress": share_marked(entry.game.puzzle, attempt.board),
        "solve_ms": attempt.solve_ms,
        "marks": attempt.board.marks if is_open else None,
        "seq": attempt.board.seq if is_open else None,
        "moves": entry.moves,
        "rating": entry.rating,
        "rating_change": entry.rating_change,
    }


def _standing(place: int, entry: Entry) -> Json:
    attempt = entry.attempt
    name = attempt.player.display_name
    return {"place": place, "seat": attempt.seat, "name": name, "solve_ms": attempt.solve_ms}


def _time(moment: datetime | None) -> str | None:
    return moment.isoformat(timespec="microseconds").replace("+00:00", "Z") if moment else None
