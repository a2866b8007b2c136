"""Lists of moves as Klondike-Solver, MinimalKlondike and lonelybot print them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from advisor.formats.card_text import parse_card, split_comment, tidy
from advisor.formats.move_text import not_a_move
from advisor.game.cards import SUIT_SYMBOLS, SUITS, Card
from advisor.game.errors import AdvisorError, Message, RecordError, UnknownCardsError, quoted
from advisor.game.moves import DRAW, REDEAL, CardMove, Line, Move
from advisor.game.position import Position
from advisor.game.records import MOST_MOVES, too_many_moves

Reader = Callable[[str, Position], Iterator[Move]]

_SOLVER = r"DR[0-9]{1,3}|NEW|F[1-7]|[W1-7CDHS][1-7CDHS](?:-[0-9]{1,2})?"
_LETTERS = r"@|[A-L]{2}"
_ARROWS = r"=|[0-9AJQK]{1,2}[♣♦♥♠]:[D1-7♣♦♥♠]▸[1-7♣♦♥♠]"
_OURS = re.compile(r"DRAW|REDEAL|[2-9TJQKA0][CDHS♣♦♥♠]-F|[TJQKA0][CDHS]-|[♣♦♥♠]-")


def solver_moves(text: str, start: Position) -> Line | None:
    """The moves, in whichever notation replays legally. None if the text is in none of them."""
    typed = tidy(" ".join(split_comment(line)[0] for line in text.splitlines()).replace(",", " ")).strip("\"'")
    notations: list[tuple[str, Reader]] = [
        (_SOLVER, _klondike_solver),
        (_LETTERS, _letters("CDSH", redeal_draws=True)),
        (_LETTERS, _letters("HDCS", redeal_draws=False)),
        (_ARROWS, _arrows),
    ]
    failures: list[tuple[int, AdvisorError]] = []
    for pattern, reader in notations:
        tokens = re.findall(rf"{pattern}|\S+", typed)
        if tokens and re.fullmatch(pattern, tokens[0]) and not _OURS.search(typed):
            moves: list[Move] = []
            try:
                _replay(start, tokens, pattern, reader, moves)
            except AdvisorError as error:
                failures.append((len(moves), error))
            else:
                return tuple(moves)
    if failures:
        raise max(failures, key=lambda failure: failure[0])[1]
    return None


def _replay(position: Position, tokens: list[str], pattern: str, reader: Reader, moves: list[Move]) -> None:
    if position.unknown_cards:
        raise UnknownCardsError(
            Message("other programs' moves name piles, not cards, so the whole deal must be known.")
        )
    for number, token in enumerate(tokens, 1):
        try:
            if not re.fullmatch(pattern, token):
                raise not_a_move(token)
            for move in reader(token, position):
                position = position.play(move)
                moves.append(move)
        except AdvisorError as problem:
            fix = Message("{problem} Check the deal, and --draw.", problem=problem.message)
            error = RecordError(fix).at(Message("move {number}, {text}", number=number, text=quoted(token)))
            raise error.showing(position) from None
        if len(moves) > MOST_MOVES:
            raise too_many_moves()


def _pile_move(position: Position, source: str, target: str, cards: int | None) -> CardMove:
    """A move between piles named W, 1 to 7, or by suit. With no count, the run that fits is meant."""
    column = int(target) if target.isdigit() else None
    choices: list[Card | None]
    if source.isdigit():
        run = position.columns[int(source) - 1].up
        fitting = [card for card in run if column and position.columns[column - 1].takes(card)]
        choices = list(run[-cards:][:1] if cards and cards <= len(run) else () if cards else fitting or run[-1:])
    elif source in SUITS:
        choices = [card for card in position.foundation_tops if card.suit == source]
    else:
        choices = [position.waste_top]
    if not choices or not (card := choices[0]):
        raise RecordError(Message("that pile does not have such a card to move."))
    if not column and card.suit != target:
        raise RecordError(Message("{card} does not belong on that pile.", card=card))
    return CardMove(card, column)


def _klondike_solver(token: str, position: Position) -> Iterator[Move]:
    if token.startswith("DR"):
        yield from [DRAW] * int(token[2:])
    elif token == "NEW":
        yield REDEAL
    elif token[0] != "F":  # Cards turn up by themselves here.
        yield _pile_move(position, token[0], token[1], int(token[3:] or 1))


def _letters(foundations: str, redeal_draws: bool) -> Reader:
    piles = dict(zip("ABCDEFGHIJKL", f"W{foundations}1234567", strict=True))

    def read(token: str, position: Position) -> Iterator[Move]:
        if token != "@":
            yield _pile_move(position, piles[token[0]], piles[token[1]], None)
        elif position.stock:
            yield DRAW
        else:
            yield from [REDEAL, DRAW] if redeal_draws else [REDEAL]

    return read


def _arrows(token: str, position: Position) -> Iterator[Move]:
    if token == "=":
        yield DRAW if position.stock else REDEAL
    else:
        target = token[-1]
        yield CardMove(parse_card(token.partition(":")[0]), None if target in SUIT_SYMBOLS.values() else int(target))
