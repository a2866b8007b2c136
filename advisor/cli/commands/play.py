"""`advisor play`: which game to start or resume, and where to save it."""

from __future__ import annotations

import os
from dataclasses import replace
from pathlib import Path
from random import randrange
from typing import TYPE_CHECKING, Annotated, cast, get_args

from typer import Exit, Option

from advisor.advice.hint.adviser import Adviser
from advisor.advice.loading import load_record
from advisor.cli import options
from advisor.cli.help import Help
from advisor.cli.output import err, out, show
from advisor.cli.prompts.doubt_questions import settle
from advisor.cli.prompts.game_file import GameFile
from advisor.cli.views.source_view import source_notes
from advisor.formats.files import check_writable, read_text
from advisor.formats.record_text import has_moves, record_of, record_text
from advisor.formats.sources import Loaded, Reading
from advisor.formats.weights_text import load_weights
from advisor.game.errors import FileError, Message, OptionError, quoted
from advisor.game.goals import Goal
from advisor.game.in_progress import Game
from advisor.game.position import Rules
from advisor.game.records import Record
from advisor.game.sending_up import SendingUp, Which
from advisor.words.language import later

if TYPE_CHECKING:
    from advisor.cli.prompts.prompt import Prompt

DEALS_TO_SHARE = 1_000_000  # Short numbers are easier to pass on.

HELP = {
    "play": Help(
        later("Play a deal at a prompt, or be advised through a game that you play elsewhere."),
        [
            later("advisor play (beside a game in another app, or real cards)"),
            later("advisor play --watch (follows the game on your screen)"),
            later("advisor play deal:7 (deals here)"),
            "advisor play --winnable easy",
            later("advisor play game-1.txt (resumes a saved game)"),
        ],
    ),
}


def play(
    source: options.Source = None,
    watch: Annotated[bool, Option("--watch", help=later("Follow the game on the screen, with nothing typed."))] = False,
    winnable: Annotated[
        bool, Option("--winnable", help=later("Deal a game that can be won. Add easy, medium or hard for a level."))
    ] = False,
    auto: Annotated[
        Which | None, Option(help=later("Which cards the app sends up by itself."), show_default=False)
    ] = None,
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
    as_json: Annotated[
        bool, Option("--json", help=later("With --watch, print a line of JSON for each event."))
    ] = False,
    draw: options.SourceDraw = None,
    redeals: options.Redeals = None,
    takeback: options.Takeback = True,
    goal: options.GoalName = None,
    vegas: options.Vegas = False,
    form: options.Format = None,
    pick: options.Pick = None,
    lang: options.Lang = None,
) -> None:
    reading = options.reading(draw, redeals, takeback, form, pick, vegas)
    chosen = None if weights is None else load_weights(weights)
    if source == "-":
        raise OptionError(Message("play reads your moves from standard input, so give the position another way."))
    if as_json and not watch:
        raise OptionError(Message("play takes --json only with --watch."))
    if auto and watch:
        raise options.exclusive("--auto", "--watch")
    if winnable and watch:
        raise options.exclusive("--winnable", "--watch")
    if winnable:
        source = _winnable_deal(source, reading.rules, options.goal_given(goal, vegas) or "win")
        reading = replace(reading, draw_is_given=True)
    record = None if source is None else load_record(source, reading)
    aim = options.goal_given(goal, vegas) or (record.app.goal if record else "win")
    is_text = record and record.format != "picture" and pick is None
    saved_game = (
        Path(source) if source and is_text and os.path.isfile(source) and has_moves(read_text(source)) else None
    )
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
    file = GameFile(path, err if as_json else out)
    if watch:
        from advisor.cli.prompts.watching import Watch
        from advisor.vision.tracker import Tracker

        game = Game(_for_an_app(record)) if record else None
        rules = game.position.rules if game else reading.rules
        assumes_draw = record.origin.assumes_draw and not record.moves if record else not reading.states_draw
        watching = Watch(Tracker(rules, assumes_draw, game), file, Adviser(chosen, goal=aim), not tips, as_json)
        watching.run()
        raise Exit(2 * watching.file.is_behind)

    from advisor.cli.prompts.conversation import Conversation
    from advisor.cli.prompts.prompt import Prompt

    prompt = Prompt()
    try:
        record = _for_an_app(_settled(record, prompt, reading))
    except EOFError:
        return
    for note in source_notes(record):
        show(note)
    app = record.app._replace(sends_up=SendingUp(auto) if auto else record.app.sends_up, goal=aim)
    game = Game(replace(record, stock_known=record.stock_known or stock_known, app=app))
    if resuming and not stock_known and app == record.app:
        file.saved = file.latest = record_text(game.record())  # So the file stays as it is until a move is made.
    Conversation(game, prompt, file, chosen, think=not tips).run()
    if file.is_behind:
        raise Exit(2)


def _winnable_deal(level: str | None, rules: Rules, goal: Goal) -> str:
    from advisor.cli.views.deals_view import print_deal_to_share
    from advisor.lab.winnable import Level, winnable_deals

    if level is not None and level.lower() not in get_args(Level):
        problem = Message(
            "--winnable chooses the deal itself. It takes easy, medium or hard, not {text}.", text=quoted(level)
        )
        raise OptionError(problem)
    found = next(
        winnable_deals(cast("Level | None", level and level.lower()), rules, first=randrange(1, DEALS_TO_SHARE))
    )
    print_deal_to_share(found, rules, goal)
    return f"deal:{found.number}"


def _settled(record: Record | None, prompt: Prompt, reading: Reading) -> Record:
    """The game to play, once the player has been asked for it or about its doubts."""
    from advisor.cli.prompts.joining import ask_for_table

    if record and not record.origin.doubts:
        return record
    loaded = Loaded(record.start, record.format, record.origin) if record else ask_for_table(prompt, reading)
    return record_of(settle(loaded, prompt) if loaded.origin.doubts else loaded)


def _for_an_app(record: Record) -> Record:
    """The few waste cards that a player gives are those that show, not the whole waste."""
    if record.origin.assumes_depth and not record.moves:
        return replace(record, app=record.app._replace(depth_is_guess=True))
    return record
