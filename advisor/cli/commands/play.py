"""`advisor play`: which game to start or resume, and where to save it."""

from __future__ import annotations

import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, cast, get_args

from rich.console import Console
from typer import Exit, Option

from advisor.advice.solve.winnable import any_deal_number
from advisor.cli import options
from advisor.cli.help import Help
from advisor.cli.output import err, out, show
from advisor.cli.prompts.doubt_questions import ask_about_doubts
from advisor.cli.prompts.game_file import GameFile
from advisor.cli.views.source_view import source_notes
from advisor.formats.files import check_writable
from advisor.formats.record_text import record_of
from advisor.formats.weights_text import load_weights
from advisor.game.errors import FileError, Message, OptionError, quoted
from advisor.game.goals import Goal
from advisor.game.position import Rules
from advisor.game.records import Record
from advisor.game.sending_up import Which
from advisor.session import Guide, Session, SetTutor
from advisor.sources.loading import is_our_record, is_utf8, load_record
from advisor.words.language import later, say

HELP = {
    "play": Help(
        later("Play a deal at a prompt, or be advised through a game that you play elsewhere."),
        [
            later("advisor play (beside a game in another app, or real cards)"),
            later("advisor play --watch (follows the game on your screen)"),
            later("advisor play deal:7 (deals here)"),
            "advisor play --winnable easy --tutor",
            later("advisor play game-1.txt (resumes a saved game)"),
        ],
    ),
}


def play(
    *,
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
    tutor: Annotated[
        bool, Option("--tutor", help=later("In a game dealt here, speak up before a mistake or a blunder."))
    ] = False,
    remember: Annotated[
        bool, Option(help=later("Whether advice uses the face-down cards that you saw before a restart or an undo."))
    ] = True,
    stock_known: Annotated[
        bool, Option("--stock-known", help=later("Show the stock's order in a game dealt here."))
    ] = False,
    weights: options.WeightsName = None,
    force: options.Force = False,
    as_json: Annotated[
        bool, Option("--json", help=later("With --watch, print a line of JSON for each event."))
    ] = False,
    house: options.GoalOptions,
    form: options.InputOptions,
) -> None:
    reading = form.reading(house)
    chosen = None if weights is None else load_weights(weights)
    if source == "-":
        raise OptionError(Message("play reads your moves from standard input, so give the position another way."))
    if as_json and not watch:
        raise OptionError(Message("play takes --json only with --watch."))
    if auto and watch:
        raise options.exclusive("--auto", "--watch")
    if winnable and watch:
        raise options.exclusive("--winnable", "--watch")
    if tutor and watch:
        raise options.exclusive("--tutor", "--watch")
    if tutor and not (source or winnable):
        source = f"deal:{any_deal_number()}"
    if winnable:
        source = _winnable_deal(source, reading.rules, house.aim or "win")
        reading = replace(reading, given=reading.given | {"draw"})
    record = None if source is None else load_record(source, reading)
    resumed = Path(source) if source and form.pick is None and is_our_record(source) else None
    file = _game_file(save, resumed, force, err if as_json else out)
    if file.path and file.path == resumed and record:
        file.take_as_saved(Session(record).record())

    def session_of(game: Record) -> Session:
        session = Session(replace(game, stock_known=game.stock_known or stock_known))
        session.apply(SetTutor(tutor))
        for note in source_notes(session.record()):
            show(note, file.console)
        return session

    guide_for = partial(Guide, think=not tips, remember=remember, weights=chosen)
    if watch:
        from advisor.cli.prompts.watching import Watch
        from advisor.session import Watcher

        watcher = Watcher(session_of(record) if record else None, reading)
        watching = Watch(watcher, file, guide_for, not tips, as_json)
        watching.run()
        raise Exit(2 * watching.file.is_behind)

    from advisor.cli.prompts.conversation import Conversation
    from advisor.cli.prompts.joining import ask_for_table
    from advisor.cli.prompts.prompt import Prompt

    prompt = Prompt()
    try:
        session = session_of(record or record_of(ask_for_table(prompt, reading)))
    except EOFError:
        return
    ask_about_doubts(session, prompt)
    Conversation(guide_for(session), prompt, file).run(auto)
    if file.is_behind:
        raise Exit(2)


def _game_file(save: Path | None, resumed: Path | None, force: bool, console: Console) -> GameFile:
    is_same = resumed is not None and (save or resumed).resolve() == resumed.resolve()
    path = resumed if is_same else save
    if path and is_same and not is_utf8(path):
        show(
            say(
                "{path} is not in UTF-8, so it is left as it is. The game goes on in a new file, whose comments may be "
                "garbled.",
                path=path,
            ),
            console,
        )
        path = None
    if path and os.path.isfile(path) and not (is_same or force):
        raise FileError(
            Message("{path} already exists. Resume it with 'advisor play {path}', or choose another name.", path=path)
        )
    check_writable(path or Path("game.txt"), overwrite=True)
    return GameFile(path, console)


def _winnable_deal(level: str | None, rules: Rules, goal: Goal) -> str:
    from advisor.advice.solve.winnable import Level, winnable_deals
    from advisor.cli.views.deals_view import print_deal_to_share

    if level is not None and level.lower() not in get_args(Level):
        problem = Message(
            "--winnable chooses the deal itself. It takes easy, medium or hard, not {text}.", text=quoted(level)
        )
        raise OptionError(problem)
    found = next(winnable_deals(cast("Level | None", level and level.lower()), rules, first=any_deal_number()))
    print_deal_to_share(found, rules, goal)
    return f"deal:{found.number}"
