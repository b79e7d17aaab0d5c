"""Eight clients edit one board at random over an unreliable network."""

from random import Random

import pytest

from puzzles.engine.board import BLANK, DOT, open_cells
from puzzles.rooms.locks import read_room
from tests.rooms.helpers import guests, make_game
from tests.rooms.sockets import Replica
from tests.support.players import new_move

STEPS = 120


class Simulation:
    def __init__(self, seed, puzzle):
        self.rng = Random(seed)
        # A few cells, so that edits collide.
        self.cells = list(open_cells(puzzle.grid))[:8]
        self.marks = [BLANK, DOT, *puzzle.rules.mark_names]
        self.made = {}

    def step(self, replicas):
        actions = [self.edit, self.undo, self.repeat, self.listen, self.flip]
        [action] = self.rng.choices(actions, [8, 2, 2, 4, 2])
        action(self.rng.choice(replicas))

    def edit(self, replica, **more):
        cells = self.rng.sample(self.cells, self.rng.randint(1, 3))
        move = new_move(*[(*cell, self.rng.choice(self.marks)) for cell in cells]) | more
        self.made.setdefault(replica, []).append(move)
        replica.queue.append(move)
        if self.rng.random() < 0.8:
            replica.send_queue()

    def undo(self, replica):
        if replica in self.made:
            self.edit(replica, undoes=self.made[replica][-1]["id"])

    def repeat(self, replica):
        if replica in self.made:
            replica.queue.append(self.rng.choice(self.made[replica]))
            replica.send_queue()

    def listen(self, replica):
        """Frames are lost, doubled and shuffled on their way."""
        if replica.socket:
            frames = replica.socket.drain()
            mangler = Random(self.rng.random())
            replica.take(mangler.choices(frames, k=len(frames)))

    def flip(self, replica):
        (replica.disconnect if replica.socket else replica.connect)()


@pytest.mark.parametrize("seed", range(2))
def test_all_boards_end_the_same_with_every_move_applied_once(server_url, seed):
    players = guests(8)
    code = make_game("coop", *players)
    replicas = [Replica(server_url, code, player) for player in players]
    simulation = Simulation(seed, read_room(code).game.puzzle)

    try:
        for _ in range(STEPS):
            simulation.step(replicas)
    finally:
        for replica in replicas:
            replica.disconnect()
    for replica in replicas:
        replica.send_queue()
    for replica in replicas:
        replica.catch_up()

    board = read_room(code).entries[0].attempt.board
    assert {(replica.seq, replica.marks) for replica in replicas} == {
        (board.seq, tuple(board.marks))
    }
    made = [move["id"] for moves in simulation.made.values() for move in moves]
    assert sorted(map(str, board.moves.values_list("client_id", flat=True))) == sorted(made)
    assert len(made) > STEPS // 3
