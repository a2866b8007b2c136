"""`advisor play`: which game to start or resume, and where to save it."""

from __future__ import annotations

import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from advisor.cli import options
from advisor.cli.help import Help
from advisor.cli.output import print_error, show
from advisor.cli.prompts.game_file import GameFile
from advisor.cli.views.source_view import source_notes
from advisor.formats.card_text import parse_pile
from advisor.formats.files import check_writable, read_text
from advisor.formats.record_text import has_moves, load_record, record_text
from advisor.formats.weights_text import load_weights
from advisor.game.checks import check
from advisor.game.errors import AdvisorError, FileError, Message, OptionError, PositionError
from advisor.game.in_progress import Game
from advisor.game.position import COLUMNS, TALON_SIZE, Column, Position, Rules
from advisor.game.records import Record
from advisor.words.language import later, say

if TYPE_CHECKING:
    from advisor.cli.prompts.prompt import Prompt

HELP = {
    "play": Help(
        later("Play a deal at a prompt, or be advised through a game that you play elsewhere."),
        [
            later("advisor play (beside a game in another app, or real cards)"),
            later("advisor play deal:7 (deals here)"),
            later("advisor play game-1.txt (resumes a saved game)"),
        ],
    ),
}


def play(
    source: options.Source = None,
    save: Annotated[
        Path | None,
        Option(
            help=later("Where to save after every move."),
            show_default=later("game-1.txt, or the next free"),
            readable=False,
        ),
    ] = None,
    tips: Annotated[
        bool, Option("--tips", help=later("Suggest by the tips alone, not by the chance of winning."))
    ] = False,
    stock_known: Annotated[
        bool, Option("--stock-known", help=later("Show the stock's order in a game dealt here."))
    ] = False,
    weights: options.WeightsName = None,
    force: options.Force = False,
    draw: options.SourceDraw = None,
    redeals: options.Redeals = "unlimited",
    takeback: options.Takeback = True,
    form: options.Format = None,
    pick: options.Pick = None,
    lang: options.Lang = None,
) -> None:
    reading = options.reading(draw, redeals, takeback, form, pick)
    chosen = None if weights is None else load_weights(weights)
    if source == "-":
        raise OptionError(Message("play reads your moves from standard input, so give the position another way."))
    record = None if source is None else load_record(source, reading)
    saved_game = Path(source) if source and os.path.isfile(source) and has_moves(read_text(source)) else None
    path = save or saved_game
    resuming = bool(saved_game and path and saved_game.resolve() == path.resolve())
    if path and os.path.isfile(path) and not (resuming or force):
        raise FileError(
            Message(
                "{path} already exists. Resume it with 'advisor play {path}', or choose another name.",
                path=path,
            )
        )
    check_writable(path or Path("game.txt"), overwrite=True)
    file = GameFile(path)

    from advisor.cli.prompts.conversation import Conversation
    from advisor.cli.prompts.prompt import Prompt

    prompt = Prompt()
    for note in source_notes(record) if record else ():
        show(note)
    try:
        record = record or Record(_ask_for_deal(prompt, reading.rules))
    except EOFError:
        return
    game = Game(replace(record, stock_known=record.stock_known or stock_known))
    if resuming and not stock_known:
        file.saved = file.latest = record_text(game.record())  # So the file stays as it is until a move is made.
    Conversation(game, prompt, file, chosen, think=not tips).run()
    if file.is_behind:
        raise Exit(2)


def _ask_for_deal(prompt: Prompt, rules: Rules) -> Position:
    show(say("Type cards such as KC, 10h or 7♦, with spaces between them."))
    while (answer := prompt.ask(say("The seven face-up cards, left to right: "))).lower() not in (
        "q",
        "quit",
    ):
        try:
            cards = [card for card in parse_pile(answer) if card]
            if len(cards) != COLUMNS:
                raise PositionError(
                    Message("type {expected} card(s), not {given}.", expected=COLUMNS, given=len(cards))
                )
            columns = tuple(Column((None,) * backs, (card,)) for backs, card in enumerate(cards))
            return check(Position(columns, stock=(None,) * TALON_SIZE, rules=rules))
        except AdvisorError as error:
            print_error(error)
    raise EOFError
