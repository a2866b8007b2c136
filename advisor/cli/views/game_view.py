"""A game in progress on the terminal: its board and next line, and how it was brought into step."""

from __future__ import annotations

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from advisor.advice.hint.results import Hint
from advisor.cli.views.board import Unsure
from advisor.cli.views.hint_view import beside_the_board, suggestion_view
from advisor.game.cards import Card
from advisor.game.catching_up import Mending
from advisor.game.in_progress import Game
from advisor.game.sending_up import SendingUp
from advisor.words.figures import money_words
from advisor.words.language import say
from advisor.words.move_words import all_of, listed, paragraph, run_words


def unsure_in(game: Game) -> Unsure:
    return Unsure(frozenset(game.app.unsure), depth=game.app.depth_is_guess)


def with_board(game: Game, beside: RenderableType, marked: Card | None = None) -> RenderableType:
    return beside_the_board(game.view, marked, beside, unsure=unsure_in(game))


def turn_view(game: Game, advice: Hint, label: str) -> RenderableType:
    if not advice.suggestions:
        return with_board(game, Text(paragraph(advice.notes), "bold"))
    return with_board(game, suggestion_view(label, advice.suggestions[0], advice.goal), advice.card_to_move)


def standing_notes(game: Game) -> Iterator[str]:
    if game.app.goal == "vegas":
        home = sum(game.position.foundations)
        yield say("Cards home: {count}, which is {money}.", count=home, money=money_words(home))
    if unsure := game.app.unsure:
        yield say("Not seen for sure: {cards}.", cards=all_of(unsure, len(unsure)))


def mending_words(mending: Mending) -> list[str]:
    if mending.is_jump:
        return [say("No moves explain that. The game goes on from there, and the record so far is kept.")]
    words = [say("{wrong} is now {right}.", wrong=wrong.symbol, right=right.symbol) for wrong, right in mending.renamed]
    if mending.taken_back:
        words.append(say("Took back {count} move(s).", count=mending.taken_back))
    if mending.moves:
        words.append(say("Played: {moves}.", moves=listed(run_words(mending.moves))))
    return words


def sending_up_words(habit: SendingUp) -> str:
    which = {
        "off": say("No card goes up by itself now."),
        "aces": say("Aces go up by themselves now."),
        "safe": say("Aces, twos, and cards that no other could lie on go up by themselves now."),
        "all": say("Every card goes up as soon as it can now."),
    }
    return paragraph([which[habit.which], *[say("None goes up from the waste.")] * (not habit.from_waste)])
