"""From a search's steps to a line with no detours in it."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence

from advisor.board.bits import count, each
from advisor.board.cardsets import ACES_AND_TWOS, ALL, foundation_tops, safe_by_tip
from advisor.board.deal import Deal, column_to_turn, reveal
from advisor.board.kernels import entry
from advisor.board.memory import Row
from advisor.board.spot import CARD, UP, Spot, Table, in_reach, legal_moves, liftable, play, with_a_place
from advisor.engine.native.runtime import Runtime
from advisor.engine.solver.steps import MOVE, MOVE_BITS, cashed, with_home


@entry
def _follow(table: Table, deal: Deal, spot: Spot, moves: Row, turning: bool) -> tuple[Spot, bool]:
    """Where the moves lead, and whether they are all legal. Cards turn up only if `turning`."""
    for index in range(len(moves)):
        move = moves[index]
        placed, lifted = legal_moves(table, spot, in_reach(table, spot))
        if not ((lifted if move & UP else placed) >> (move & CARD)) & 1:
            return spot, False
        column = column_to_turn(table, spot, move) if turning else -1
        spot = reveal(table, deal, play(table, spot, move), column)
    return spot, True


class Route:
    """A line being built from one spot. With `turning`, the face-down cards come from `deal`."""

    def __init__(self, run: Runtime, table: Table, deal: Deal, start: Spot, turning: bool) -> None:
        self.run, self.table, self.deal, self.start, self.turning = run, table, deal, start, turning
        self.moves: list[int] = []
        self.end = start

    def _after(self, spot: Spot, moves: Sequence[int]) -> Spot | None:
        end, legal = self.run(_follow)(self.table, self.deal, spot, self.run.row(moves), self.turning)
        return end if legal else None

    def extend(self, moves: list[int]) -> None:
        end = self._after(self.end, moves)
        assert end, "a search gave a step that the engine's rules forbid"
        self.moves, self.end = self.moves + moves, end

    def walk_to(self, home: int) -> None:
        """Add the fewest moves to and from the foundations that leave these cards on them."""
        self.extend(self._walk(home))

    def _walk(self, goal: int) -> list[int]:
        routes: dict[int, list[int]] = {self.end.home: []}
        queue = deque(routes)
        while goal not in routes:
            home = queue.popleft()
            member = with_home(self.end, home)
            lifts, drops = liftable(member) & ~member.anchors, foundation_tops(home) & with_a_place(member)
            # Heading straight for the goal nearly always works, and keeps this search tiny. The lowest card ends
            # up at the front of the queue: it may lie on a higher one, which could only go first after a hop.
            for card in sorted(each(lifts | drops), reverse=True):
                if (neighbour := home ^ (1 << card)) not in routes:
                    routes[neighbour] = [*routes[home], card | (UP if lifts >> card & 1 else 0)]
                    (queue.appendleft if (home ^ goal) >> card & 1 else queue.append)(neighbour)
        return routes[goal]

    def take(self, step: int) -> None:
        self.walk_to(step >> MOVE_BITS)
        self.extend([step & MOVE])

    def winning(self, steps: Sequence[int]) -> list[int]:
        """All the moves of a win that starts with these steps."""
        for step in steps:
            self.take(step)
        self.walk_to(ALL)
        self.drop_detours()
        return self.moves

    def cash(self, home: int) -> None:
        """Walk to this member of the family, and send up the talon cards that the search let wait."""
        self.walk_to(home)
        self.extend([card | UP for card in each(int(cashed(self.table, self.end, home) ^ home))])

    def _accept(self, moves: list[int]) -> bool:
        end = self._after(self.start, moves)
        if not end or end._replace(redeals=0) != self.end._replace(redeals=0) or end.redeals < self.end.redeals:
            return False
        self.moves = moves
        return True

    def drop_detours(self) -> None:
        """Where a card moves twice and once would do, or goes there and back for nothing, cut it short."""
        index = 0
        while index < len(self.moves):
            moves = self.moves
            again = next((at for at in range(index + 1, len(moves)) if moves[at] & CARD == moves[index] & CARD), 0)
            before, between, after = moves[:index], moves[index + 1 : again], moves[again + 1 :]
            shorter = [
                before + between + after,
                [*before, moves[again], *between, *after],
                before + between + moves[again:],
            ]
            index = 0 if again and any(map(self._accept, shorter)) else index + 1

    def drop_unneeded(self) -> None:
        """Drop every move that the last one can do without."""
        for index in reversed(range(len(self.moves) - 1)):
            rest = self.moves[:index] + self.moves[index + 1 :]
            if end := self._after(self.start, rest):
                self.moves, self.end = rest, end

    def drop_unscoring(self) -> None:
        """Drop every move without which as many cards go home."""
        for index in reversed(range(len(self.moves))):
            rest = self.moves[:index] + self.moves[index + 1 :]
            if (end := self._after(self.start, rest)) and count(end.home) >= count(self.end.home):
                self.moves, self.end = rest, end

    def leave_for_later(self, even_if_safe: bool = False) -> None:
        """Drop the foundation plays from the runs that the line does not need, unless they are safe."""
        for index in reversed(range(len(self.moves))):
            move, rest = self.moves[index], self.moves[:index] + self.moves[index + 1 :]
            before = self._after(self.start, self.moves[:index])
            assert before
            optional = before.up & ~before.anchors & ~(safe_by_tip(before.home) | ACES_AND_TWOS)
            optional = before.up if even_if_safe and index < len(self.moves) - 1 else optional
            if move & UP and optional >> (move & CARD) & 1 and (end := self._after(self.start, rest)):
                self.moves, self.end = rest, end
