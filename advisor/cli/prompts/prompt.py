"""Asking the player: with history and completion on a terminal, and plainly through a pipe."""

from __future__ import annotations

import sys
from collections.abc import Sequence

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter

from advisor.cli.output import show
from advisor.formats.card_text import tidy
from advisor.formats.files import LARGEST_INPUT, decode
from advisor.sources.file_names import PICTURE_SUFFIXES, plain_name
from advisor.sources.loading import CLIPBOARD
from advisor.words.language import say


def picture_named(answer: str) -> str | None:
    """The clipboard, or a picture's file, which a terminal quotes or escapes when it is dragged in."""
    if tidy(answer) in ("PASTE", "CLIPBOARD", "貼り付け"):
        return CLIPBOARD
    name = plain_name(answer)
    return name if name.lower().endswith(PICTURE_SUFFIXES) else None


class Prompt:
    """Raises EOFError when the player presses Ctrl-D or the input ends."""

    def __init__(self) -> None:
        self.session: PromptSession[str] | None = None
        if sys.stdin.isatty() and sys.stdout.isatty():
            self.session = PromptSession(complete_while_typing=False, reserve_space_for_menu=0)

    def ask(self, question: str, words: Sequence[str] = ()) -> str:
        if self.session:
            return self.session.prompt(
                question, completer=WordCompleter(list(words), ignore_case=True, WORD=True)
            ).strip()
        print(question, flush=True)
        if not (line := sys.stdin.buffer.readline(LARGEST_INPUT + 1)):
            raise EOFError
        return decode(line).strip()

    def confirm(self, question: str) -> bool:
        while True:
            answer = tidy(self.ask(question + say(" [Y/n] ")))
            if answer in ("", "Y", "YES", "はい"):
                return True
            if answer in ("N", "NO", "いいえ", "Q", "QUIT"):
                return False

    def choose(self, question: str, meanings: Sequence[str]) -> int | None:
        """The index of the one that an entry meant. None if the player picks neither."""
        show(question)
        for number, words in enumerate(meanings, 1):
            show(f"  {number}. {words}")
        answer = tidy(self.ask(say("Type its number, or Enter for neither: ")))
        return {str(index + 1): index for index in range(len(meanings))}.get(answer)
