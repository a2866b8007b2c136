"""The player's progress on the terminal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.text import Text

from advisor.cli.output import grid, heading, out, show
from advisor.cli.views.charts import area_chart
from advisor.words.language import say
from advisor.words.move_words import paragraph

if TYPE_CHECKING:
    from advisor.practice.standing import Progress


def print_progress(progress: Progress) -> None:
    if progress.groups:
        table = grid("left", "right", "right", "left", gap=2)
        table.add_row("", *(Text(name, "bold") for name in (say("Games"), say("Won"), say("Points lost a game"))))
        for group in progress.groups:
            table.add_row(group.title, str(group.games), str(group.wins), group.loss_words)
        show(table)
        show(Text(say("A point is one win in 100, given up by a decision. Luck plays no part in it."), "dim"))
        out.print()
    else:
        show(say("There are no games yet. Those of 'advisor play' and the page count, and --add takes in others."))
    show(progress.trend)
    if progress.chart[1:]:
        heading(say("Points lost on your own, oldest first"))
        wide = [loss for loss in progress.chart for _ in range(min(60 // len(progress.chart), 3))]
        show(area_chart(wide, 0, max(*progress.chart, 1), ".0f"))
    if progress.habits:
        heading(say("The habits that cost most"))
        table = grid("right", "left")
        for habit in progress.habits:
            table.add_row("-", Text(paragraph([habit.words, habit.remedy])))
        show(table)
    if progress.puzzles:
        heading(say("Puzzles solved"))
        table = grid("right", "left", gap=2)
        for one in progress.puzzles:
            table.add_row(f"{one.solved}/{one.tried}", f"{one.tip}. {one.name}")
        show(table)
    heading(progress.next_words)
    show("advisor drill" + (f" --tip {progress.next_tip}" if progress.next_tip else ""))
