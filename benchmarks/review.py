"""Does a review spare the engine's own games, catch planted mistakes, and run in linear time?

python benchmarks/review.py [GAMES]
"""

import random
import sys
import time
from collections import Counter
from dataclasses import replace

import numba
import numpy as np

import advisor
from advisor.advice.review.judge import Judge
from advisor.board import deal as dealing
from advisor.board import spot as spots
from advisor.board.cardsets import NUMBER_OF
from advisor.board.packing import pack, pack_line, pack_move
from advisor.engine import Net
from advisor.engine.native.compiler import compiled
from advisor.engine.native.structs import new
from advisor.engine.net import replies
from advisor.engine.net.lookahead import Lookahead
from advisor.lab.players import deals_of

LEAST_LOSS = 0.15
AHEAD, DEAL = Lookahead(Net.for_rules(advisor.Rules()).layers, "win"), new(dealing.Deal)
pile_size, play, column_to_turn, reveal = map(
    compiled, (spots.pile_size, spots.play, dealing.column_to_turn, dealing.reveal)
)
best_reply, load = map(compiled, (replies.best_reply, spots.load))


@numba.njit
def playouts(net, table, deal, lines, seen, start, moves, shuffles):
    """The share of wins after these moves, with the face-down cards shuffled and the net playing on alone."""
    wins = 0
    for shuffle in shuffles:
        used = 0
        for column in range(7):
            for depth in range(pile_size(start.piles, column) - 1):
                deal.dealt[8 * column + depth], used = shuffle[used], used + 1
        spot = start
        for move in moves:
            spot = reveal(table, deal, play(table, spot, move), column_to_turn(table, spot, move))
        outlook = best_reply(net, table, spot, lines, seen, 0)
        while 0 <= lines.best < lines.size - 1:
            spot = reveal(table, deal, load(lines.ends, lines.best), lines.ending[lines.best])
            outlook = best_reply(net, table, spot, lines, seen, 0)
        wins += outlook == 1
    return wins / len(shuffles)


def measured_loss(view, best_line, move, generator, count):
    hidden = np.tile([NUMBER_OF[card] for card in view.unknown_cards], (count, 1))
    shuffles, shares = generator.permuted(hidden, axis=1), []
    for line in (best_line, [move]):
        moves, start = np.array(pack_line(view, line), np.int64), pack(view, AHEAD.table)
        shares.append(playouts(AHEAD.net, AHEAD.table, DEAL, AHEAD.lines, AHEAD.seen, start, moves, shuffles))
    return shares[0] - shares[1]


def plant(record, generator):
    """A position of the game, and a move there that playouts show to be bad. The review has no say in it."""
    views = [stage.view(stock_known=True) for stage in record.stages()]
    options = {
        (view.columns, view.talon, pack_move(view, move)): (view, move)
        for view in views
        for move in view.legal_moves()
        if view.face_down > 1 and pack_move(view, move) is not None and not view.is_home(move.card)
    }
    for view, move in random.Random(1).sample(list(options.values()), len(options)):
        if not (suggestions := advisor.hint(view, top=1).suggestions):
            continue
        if measured_loss(view, suggestions[0].line, move, generator, 16) < LEAST_LOSS:
            continue
        best = advisor.hint(view, top=1, think=True).suggestions[0].line
        if all(measured_loss(view, best, move, generator, count) >= LEAST_LOSS for count in (60, 600)):
            return view, move
    return None


def grade_of(view, move):
    judge = Judge("win")
    weighed = judge.weigh(view, (move,))
    chance = weighed.chance
    return judge.graded(1, view, advisor.RecordedMove(move), weighed, chance, weighed.kept_of(chance)).grade


def timing(records):
    record = min(records, key=lambda record: abs(len(record.moves) - 150))
    idle = ([advisor.RecordedMove(advisor.DRAW)] * 8 + [advisor.RecordedMove(advisor.REDEAL)]) * 150
    for game in (record, replace(record, moves=(*idle, *record.moves))):
        started = time.perf_counter()
        advisor.review(game)
        print(f"{len(game.moves)} moves: {time.perf_counter() - started:.1f} s")


def main(games: int = 100) -> None:
    generator, own, planted, records = np.random.default_rng(1), Counter(), Counter(), []
    for number in deals_of(8, 10 * games):
        records.append(advisor.play_deal(number, advisor.Player("think")))
        if len(records) <= games:
            own.update(move.grade for move in advisor.review(records[-1], with_hindsight=False).moves)
        if found := plant(records[-1], generator):
            planted[grade_of(*found)] += 1
        if planted.total() == games:
            break
    print(f"the engine's own {games} games: {dict(own)}\n{planted.total()} planted moves: {dict(planted)}")
    timing(records)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
