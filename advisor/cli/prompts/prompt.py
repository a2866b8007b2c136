"""Asking the player: with history and completion on a terminal, and plainly through a pipe."""

from __future__ import annotations

import sys
from collections.abc import Sequence

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter

from advisor.formats.card_text import tidy
from advisor.formats.files import LARGEST_INPUT, decode
from advisor.words.language import say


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
