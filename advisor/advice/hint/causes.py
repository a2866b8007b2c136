"""What separates two lines. Each cause is a claim that the plain rules bear out in that very position.

That a card has no move takes a search, so it is left for `confirmed` to test once a cause is wanted.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise, takewhile

from advisor.advice.hint.endings import Ending, way_to
from advisor.game.cards import KING, SUITS, Card
from advisor.game.moves import CardMove, moves_a_card
from advisor.game.places import swapped
from advisor.game.position import Position
from advisor.tips import tip1_look_before_you_draw as tip1
from advisor.tips import tip2_aces_and_twos_go_up as tip2
from advisor.tips import tip4_mobility as tip4
from advisor.tips import tip5_columns_before_waste as tip5
from advisor.tips import tip6_turn_cards_up as tip6
from advisor.tips import tip7_deepest_pile_first as tip7
from advisor.tips import tip8_the_useful_king as tip8
from advisor.tips.reasons import Cause, CauseKind

STOCK_ORDER = (
    tip2.PLAYABLE_IN_REACH, tip2.READY_IN_REACH, tip2.CARD_IN_REACH, tip2.CARD_BURIED, tip2.LOCKED_IN, tip4.FOLLOWS_ON,
)  # fmt: skip
_KINGS = tip8.KING_WITH_QUEEN, tip8.KING_WITHOUT_QUEEN, tip8.KING_SHUT_OUT
_FROM_THE_WASTE = (
    tip5.WASTE_TO_COLUMN, tip5.TWIN_WAITING, tip5.TWIN_UNSEEN, tip5.FAR_FROM_HOME, tip5.TWIN_FAR_FROM_HOME,
    tip5.HIGH_CARD_OUT, tip4.DISPLACED,
)  # fmt: skip
_TURNS = tip6.TURN_UP_LEFT, tip6.TURN_UP_NEAR
_UNSAFE = tip4.STILL_NEEDED, tip4.RANK_AHEAD, tip6.BY_UNSAFE_PLAY
# These claim only what the board shows. They still mislead if a move or two would put it right.
_HOLD_AS_THEY_STAND = (
    "out_of_reach", "frees", "uncovers", "into_reach", "locks", "ladder", "stock_out", "vanishes", "covers",
)  # fmt: skip
MOST_CARDS_NAMED = 4


def differences(better: Ending, other: Ending) -> Iterator[Cause]:
    """Every difference that favours `better`, the most telling first. Some may not matter here."""
    start = better.start
    if not moves_a_card(better.line) and other.moved and start.look_is_free and start.can_draw_new_card:
        if isinstance(other.line[0], CardMove):
            yield Cause("free_look", (other.line[0].card,), weights=(tip1.EACH_MOVE, tip2.CARD_IN_REACH))
        return
    yield from harm_done(better, other)
    yield from _in_the_passes(better, other)
    yield from _in_the_turns(better, other)
    yield from _for_unseen_cards(better, other)
    yield from _in_the_stock(better, other)
    yield from _safe_cards(better, other)


def confirmed(cause: Cause, other: Ending) -> Cause | None:
    """The cause, unless its card has a move after all. Some kinds have a weaker claim that still holds."""
    if not (card := cause.stranded):
        return cause
    if cause.kind in _HOLD_AS_THEY_STAND:
        return None if other.soon_gets_at(card) else cause
    if other.strands(card):
        return cause
    if cause.kind == "takes_place" and any(cause.numbers) and not other.soon_gets_at(card, to_move=True):
        return cause._replace(kind="shares_place", stranded=None)
    return cause._replace(kind="turn_ready", stranded=None) if cause.kind == "next_turn" else None


def as_it_stands(cause: Cause) -> Cause | None:
    """What is left of a cause that other moves could put right. It is only worth saying if they cost something."""
    if cause.kind == "takes_place" and any(cause.numbers):
        return cause._replace(kind="shares_place")
    is_buried = cause.kind == "vanishes" and cause.numbers[0]
    return cause if is_buried or cause.kind in ("wrong_king", "out_of_reach", "stock_out") else None


def harm_done(better: Ending, other: Ending) -> Iterator[Cause]:
    """The ways in which `other` spoils a move that `better` makes, or keeps in hand."""
    start = better.start
    wanted = [*better.moved, *better.turn_ups, *better.stock_plays]
    wanted = [card for card in dict.fromkeys(wanted) if card not in other.moved and not start.is_home(card)]
    wanted.sort(key=lambda card: card.rank == KING)  # A queen tells more than her king.
    for card in wanted:
        if not other.has_a_column(card) and (cause := _lost_place(better, other, card)):
            yield cause._replace(stranded=card)
    for card in wanted:
        if card in start.talon and (cause := _lost_in_the_stock(better, other, card)):
            yield cause
    buried = tuple(card for card in better.stock_plays if card in other.position.talon and card not in other.reach)
    if 1 < len(buried) <= MOST_CARDS_NAMED and other.moved and (cause := order_cause(better, other, buried)):
        yield cause
    for card, parent in other.placed.items():
        if parent and parent in better.sent_up and card not in better.moved and other.position.column_of(parent):
            weights = *_weights_for_a_place(start, card), tip6.TURN_CARD, *_TURNS
            yield Cause("covers", (parent,), card, None, (), weights, card in start.talon, stranded=parent)
    yield from _left_undone(better, other)


def _lost_place(better: Ending, other: Ending, card: Card) -> Cause | None:
    start = better.start
    if card in better.placed:
        parents = [better.placed[card]]
    else:
        moves = better.position.places_for(card) if card not in better.moved else []
        parents = [next(reversed(better.position.columns[move.column - 1].up), None) for move in moves if move.column]
    turns = (tip6.TURN_CARD, *_TURNS) * any(down and up[:1] == (card,) for down, up in start.columns)
    gains = (*turns, *STOCK_ORDER[:1] * (card in start.talon))
    for parent in parents:
        if parent in other.sent_up and parent not in better.sent_up:
            return Cause("sent_up", (card,), parent, weights=(*_UNSAFE, *gains))
        for rival, place in other.placed.items():
            is_shared = rival in better.placed and better.placed[rival] == parent
            is_its_equal = rival == card.twin and {card, rival} <= {*start.talon}
            if place == parent and rival not in other.sent_up and not (is_shared or is_its_equal):
                kind: CauseKind = "takes_place" if parent else "takes_column"
                is_by_the_book = not parent or (rival in start.talon and card not in start.talon)
                weights = (*_weights_for_a_place(start, rival), *gains)
                would_turn, is_played = bool(turns), card in better.placed
                return Cause(kind, (card,), rival, parent, (would_turn, is_played), weights, is_by_the_book)
        kings = [king for king in other.placed if king.rank == KING and king not in better.placed]
        if parent and parent.rank == KING and parent in better.placed and kings and kings[0].is_red != parent.is_red:
            return Cause("wrong_king", (card,), kings[0], parent, weights=(*_KINGS, *gains))
    return None


def _uncoverer(line: Ending, card: Card) -> Card | None:
    """The card that the line takes off this one in the waste, just before it plays it."""
    talon = line.start.talon
    pairs = pairwise(line.drawn_out)
    return next((top for top, under in pairs if under == card and talon.index(top) == talon.index(card) + 1), None)


def _weights_for_a_place(start: Position, rival: Card) -> tuple[int, ...]:
    if rival.rank == KING:
        return _KINGS[::-1]
    return _FROM_THE_WASTE if rival in start.talon else (tip4.BY_SHARED_PLACE, tip4.DISPLACED)


def _lost_in_the_stock(better: Ending, other: Ending, card: Card) -> Cause | None:
    start = better.start
    if card in other.reach:
        return None
    is_passed = other.buries(card) and start.places_for(card) and card in start.in_reach()
    if not moves_a_card(other.line):
        if not is_passed:
            return None
        weights = tip1.PLACE_NOW, tip1.WASTE_UP_NOW
        is_last = start.rules.redeals == 0
        return Cause("last_pass" if is_last else "passes", (card,), weights=(tip1.LAST_PASS,) * is_last + weights)
    clicks = tuple(takewhile(lambda move: not isinstance(move, CardMove), other.line))
    if is_passed and Ending(start, clicks).buries(card):
        is_found = card not in better.caught_up(other).position.talon or other.soon_gets_at(card)
        return None if is_found else Cause("passes", (card,), weights=(tip1.PLACE_NOW, *STOCK_ORDER))
    return order_cause(better, other, (card,))


def order_cause(better: Ending, other: Ending, cards: tuple[Card, ...]) -> Cause | None:
    """Why drawing does not reach these cards after `other`, where a card taken before them has made the difference."""
    start = better.start
    if start.rules.draw == 1 or not all(start.talon):
        return None
    earlier = start.talon[: min(map(start.talon.index, cards))]
    before = takewhile(lambda card: card not in cards, better.drawn_out)
    takes, theirs = ([card for card in drawn if card in earlier] for drawn in (before, other.drawn_out))
    again = better.caught_up(other)
    if any(card not in again.position.talon or card in again.reach for card in cards):
        return None  # The same moves still get at it.
    shows = [card in start.in_reach() for card in cards]
    if all(shows) and len(theirs) % 3 and (shifter := _shifter(theirs, len(earlier) + 1)):
        return Cause("out_of_reach", cards, shifter, weights=STOCK_ORDER, stranded=cards[0])
    if not (cards[1:] or shows[0]) and (top := _uncoverer(better, cards[0])) and top not in other.moved:
        return Cause("uncovers", cards, top, weights=STOCK_ORDER, stranded=cards[0])
    if not any(shows) and (extra := [card for card in takes if card not in theirs]):
        is_played = all(card in better.moved for card in cards)
        # One card more or less shifts the threes, and so do two. Three put them back.
        if (is_played or all(card in better.reach for card in cards)) and len(extra) <= 2:
            kind: CauseKind = "frees" if is_played else "into_reach"
            return Cause(kind, cards, extra[0], next(iter(extra[1:]), None), weights=STOCK_ORDER, stranded=cards[0])
    return None


def _shifter(taken: list[Card], depth: int) -> Card | None:
    """Of the cards taken before one that lay so deep in the talon, the last that moved it off the top of a draw."""
    shifters = [card for gone, card in enumerate(taken) if (depth - gone) % 3 == 0]
    return shifters[-1] if shifters else taken[0] if len(taken) == 1 else None


def _left_undone(better: Ending, other: Ending) -> Iterator[Cause]:
    """Moves that `better` makes, and that fail if they are tried after `other`."""
    line, stuck = better.made_again(other.position, other.moved)
    if not (other.moved and stuck):
        return
    end, twin = other.position, stuck.twin
    stays = stuck in better.placed and stuck not in better.sent_up and twin in other.placed
    spared = [stuck] if stays and twin not in better.moved and {stuck, twin} <= {*better.start.talon} else []
    if spared:
        # Its twin serves as well in the columns, so see what fails next.
        end = swapped(end, {stuck: twin, twin: stuck})
        line, stuck = better.made_again(end, [*other.moved, *spared])
        if not stuck:
            return
    then = end.after(line)
    has_a_place = bool(then.places_for(stuck))  # With none, whether it shows is beside the point.
    is_buried = has_a_place and stuck in then.talon and all(then.talon) and stuck not in then.in_reach()
    if has_a_place and (not is_buried or _works_if_taken_first(better, other, stuck)):
        return  # It has some other move, or the order of the moves puts it right.
    in_time = better.moved[: better.moved.index(stuck)]
    early = [card for card in other.drawn_out if card not in in_time and _lies_before(better.start, card, stuck)]
    shift = len(early) - sum(_lies_before(better.start, card, stuck) for card in spared)
    if is_buried and early and shift % better.start.rules.draw and other.position.rules.redeals is None:
        yield Cause("too_soon", (stuck,), early[0], weights=STOCK_ORDER)
    if spared or (is_buried and stuck in other.reach):
        return
    extra = [card for card in better.moved if card not in other.moved and not better.start.is_home(card)]
    drawn = [card for card in extra if card in better.drawn_out]
    weights = (tip2.CARD_BURIED, tip4.OPENS_PLACE) if is_buried else (tip4.OPENS_PLACE, tip2.CARD_BURIED)
    cause = Cause("vanishes", (stuck,), stuck, weights=weights, is_by_the_book=False)
    cause = cause._replace(stranded=stuck, numbers=(is_buried,))
    if ladder := next((run for run in _ladders(better, drawn) if stuck in run), None):
        yield cause._replace(kind="ladder", cards=ladder)
    if stuck in drawn and drawn[1:] and tuple(drawn) != ladder:
        yield cause._replace(kind="stock_out", cards=tuple(drawn))
    if stuck in extra and stuck != better.turner:
        yield cause


def _works_if_taken_first(better: Ending, other: Ending, card: Card) -> bool:
    way = way_to(other.position, card, card in better.placed, better.placed.get(card))
    return bool(way and not better.made_again(other.position.after(way), [*other.moved, card])[1])


def _lies_before(position: Position, card: Card, other: Card) -> bool:
    return other in position.talon[position.talon.index(card) :]


def _ladders(line: Ending, cards: list[Card]) -> Iterator[tuple[Card, ...]]:
    """The runs that the line builds of these cards, longest first."""
    on = {parent: card for card, parent in line.placed.items() if card in cards}
    runs = []
    for base in (card for card in on.values() if line.placed[card] not in on.values()):
        run = [base]
        while run[-1] in on:
            run.append(on[run[-1]])
        if len(run) > 1 and all(upper.fits_on(lower) for lower, upper in pairwise(run)):
            runs.append(tuple(run))
    return iter(sorted(runs, key=len, reverse=True))


def _in_the_passes(better: Ending, other: Ending) -> Iterator[Cause]:
    """What a limit on redeals makes of the two lines."""
    left, theirs = better.position.rules.redeals, other.position.rules.redeals
    if left is None or theirs is None:
        return
    if left > theirs and better.turning and other.turning:
        yield Cause("saves_redeal", numbers=(left, theirs), weights=(tip1.REDEAL,))
    start, top = better.start, better.start.waste_top
    if (
        top
        and not moves_a_card(better.line)
        and other.drawn_out[:1] == [top]
        and not start.is_ready(top)
        and comes_round_again(start)
    ):
        weights = tip1.PASS_TO_COME, *_FROM_THE_WASTE
        yield Cause("comes_again", (top,), numbers=(start.rules.redeals or 0,), weights=weights)
    first = other.line[0]
    if isinstance(first, CardMove) and first.column and start.column_of(first.card) and not moves_a_card(better.line):
        twin = first.card.twin
        if twin in better.unseen_with_move and twin not in other.unseen_with_move:
            yield Cause("after_the_draw", (twin,), first.card, weights=(tip1.EACH_MOVE, tip4.BY_SHARED_PLACE))


def comes_round_again(position: Position) -> bool:
    """Whether the waste's top card will be on top in the next pass too, if nothing under it is played first."""
    return position.rules.redeals != 0 and len(position.waste) % position.rules.draw == 0


def _in_the_turns(better: Ending, other: Ending) -> Iterator[Cause]:
    start = better.start
    if better.turning and not other.turning:
        yield Cause("turns", weights=(tip6.TURN_CARD, tip7.EACH_FACE_DOWN, *_TURNS))
    if not (better.turning and better.turner and other.turning and other.turner):
        return
    if other.turner in better.turn_ups and better.turner not in other.turn_ups + other.moved:
        yield Cause("can_wait", (other.turner,), better.turner, weights=_TURNS, stranded=better.turner)
    if len(better.turn_ups) > len(other.turn_ups):
        for card in (card for card in better.turn_ups if card not in other.turn_ups + other.moved):
            yield Cause("next_turn", (card,), weights=_TURNS, stranded=card)
    depth, other_depth = (len(start.columns[line - 1].down) for line in (better.turning, other.turning))
    if depth > other_depth:
        numbers = better.turning, depth, other.turning, other_depth
        if better.leaves_open(other):
            yield Cause("deeper_first", (other.turner,), numbers=numbers, weights=(tip7.EACH_FACE_DOWN,))
        else:
            yield Cause("deeper", numbers=numbers, weights=(tip7.EACH_FACE_DOWN,))
    kings = [up[0] for down, up in better.position.columns if down and up and up[0].rank == KING]
    kings += [card for card in better.reach if card.rank == KING]
    has_room = any(not (down or up) for down, up in better.position.columns)
    if depth == 1 < other_depth and kings and not has_room:
        yield Cause("clears", tuple(kings[:1]), numbers=(better.turning,), weights=(tip7.CLEARS_FOR_KING,))


def _for_unseen_cards(better: Ending, other: Ending) -> Iterator[Cause]:
    start, unseen = better.start, better.start.unknown_cards
    for card, parent in other.placed.items():
        if card in better.placed or card in other.sent_up:
            continue
        rivals = [Card(KING, suit) for suit in SUITS] if card.rank == KING else [card.twin]
        rivals = [one for one in rivals if one in unseen and better.has_a_column(one) and not other.has_a_column(one)]
        if rivals and (card in start.talon or parent) and len(better.unseen_with_move) > len(other.unseen_with_move):
            weights = *_weights_for_a_place(start, card), tip4.PLACE_FOR_UNSEEN
            kind: CauseKind = "unseen_place" if parent else "unseen_column"
            yield Cause(kind, tuple(rivals), card, parent, (), weights, card in start.talon)
    for card in other.sent_up:
        can_come_back = start.rules.takeback and other.can_move(card)
        cards = tuple(one for one in unseen if one.fits_on(card) and not other.position.is_ready(one))
        if cards and card.rank > 2 and not (better.position.is_home(card) or can_come_back):
            yield Cause("unseen_sent_up", cards, card, weights=(*_UNSAFE, tip4.PLACE_FOR_UNSEEN))
    if cause := unseen_moves(better, other):
        yield cause


def unseen_moves(better: Ending, other: Ending, even_if_fewer: bool = False) -> Cause | None:
    """The unseen cards that would have a place only after `better`."""
    cards = tuple(card for card in better.unseen_with_move if card not in other.unseen_with_move)
    if not cards or not (even_if_fewer or len(better.unseen_with_move) > len(other.unseen_with_move)):
        return None
    numbers = len(cards), len(better.start.unknown_cards)
    return Cause("unseen", cards, numbers=numbers, weights=(tip4.PLACE_FOR_UNSEEN,), is_by_the_book=False)


def _in_the_stock(better: Ending, other: Ending) -> Iterator[Cause]:
    start = better.start
    spent = [card for card in other.drawn_out if card not in better.moved]
    if all(start.talon) and len(better.stock_plays) > len(other.stock_plays):
        for card in better.stock_plays:
            if card in other.position.talon and card not in other.stock_plays:
                yield Cause("stock_play", (card,), weights=STOCK_ORDER, is_by_the_book=False, stranded=card)
    yield from _locked_in(better, other)
    if better.turning and other.turning and not better.drawn_out and spent:
        weights: tuple[int, ...] = (*_FROM_THE_WASTE, tip1.EACH_MOVE, *STOCK_ORDER[:1])
        is_kept = better.turning != other.turning and better.leaves_open(other)
        yield Cause("keeps_line" if is_kept else "columns_first", tuple(spent), weights=weights)
    kept = [card for card in spent if card in better.stock_plays]
    if kept and (len(better.drawn_out) < len(other.drawn_out) or not other.turning):
        is_placed = kept[0] in other.placed
        weights = (*_FROM_THE_WASTE, *STOCK_ORDER) if is_placed else (*STOCK_ORDER, *_UNSAFE)
        needed = _kept_in_reach(better, other, kept[0])
        shifts = start.rules.draw == 3 and start.rules.redeals != 0 and kept[0] not in start.talon[-3:]
        if shifts and not (is_placed or needed) and other.moved == kept[:1] and kept[0].rank <= 2:
            # So low a card is of no use in a column. The order of the stock is all that it can cost.
            yield Cause("shifts", tuple(kept), weights=STOCK_ORDER)
        yield Cause(
            "in_reserve",
            tuple(kept[:1]),
            on=needed,
            numbers=(bool(needed),),
            weights=weights,
            is_by_the_book=is_placed and not better.drawn_out,
        )


def _kept_in_reach(better: Ending, other: Ending, reserve: Card) -> Card | None:
    """The most useful stock card that shows only while `reserve` still lies before it."""
    start = better.start
    if start.rules.redeals is not None or not all(start.talon):
        return None
    again = better.caught_up(other)
    behind = [card for card in better.reach if _lies_before(start, reserve, card) and card in again.position.talon]
    lost = [card for card in behind if card not in other.reach + again.reach]
    useful = [card for card in lost if card in better.stock_plays or card.rank <= 2 or card in start.in_reach()]
    return min(useful, key=lambda card: (card not in better.stock_plays, card.rank), default=None)


def _locked_in(better: Ending, other: Ending) -> Iterator[Cause]:
    """Stock cards out of reach after both lines, to which only `better` keeps a way. The useful first."""
    if not (all(better.start.talon) and better.stock_plays and len(other.locked) > len(better.locked)):
        return
    end, keys = better.position, dict[Card, Card]()
    again = better.caught_up(other)
    for key in (card for card in better.stock_plays if card not in other.moved + again.stock_plays):
        for card in end.after((*end.in_reach()[key], end.places_for(key)[0])).in_reach():
            keys.setdefault(card, key)
    cards = [card for card in other.locked if card in keys and card in again.locked and card not in better.reach]
    needed = [up[0] for down, up in better.position.columns if down and up and up[0] not in better.turn_ups]
    cards.sort(key=lambda card: (not better.position.places_for(card), not any(one.fits_on(card) for one in needed)))
    for card in cards[:MOST_CARDS_NAMED]:
        yield Cause("locks", (card,), keys[card], weights=(tip2.LOCKED_IN,), stranded=card)


def _safe_cards(better: Ending, other: Ending) -> Iterator[Cause]:
    start, first = better.start, better.line[0]
    if not isinstance(first, CardMove) or first.column or first.card.rank > 2:
        return
    if start.column_of(first.card) and first.card not in other.moved:
        yield Cause("safe_first", (first.card,), weights=(tip2.LOW_FROM_COLUMN, *_TURNS))
