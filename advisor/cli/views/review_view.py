"""A review on the terminal."""

from __future__ import annotations

from statistics import fmean

from rich.text import Text

from advisor.advice.review import narration, reviewing
from advisor.advice.review.grades import COSTLIEST, Grade, Habits, Review, ReviewedMove
from advisor.cli.output import grid, heading, out, safe, say_format, show
from advisor.cli.views.charts import area_chart, buckets
from advisor.cli.views.progress import progress_bar
from advisor.formats.sources import Loaded
from advisor.game.records import Record
from advisor.tips.weights import Weights
from advisor.words.language import say

CHART_WIDTH = 68
_STYLES: dict[Grade, str] = {"inaccuracy": "magenta", "mistake": "red", "blunder": "bold red"}


def review_with_progress(
    record: Record, stock_known: bool = False, weights: Weights | None = None, hindsight: bool = True
) -> Review:
    with progress_bar(say("Reviewing"), len(record.moves)) as update:
        return reviewing.review(
            record, stock_known=stock_known, weights=weights, with_hindsight=hindsight, progress=update
        )


def move_text(move: ReviewedMove, weights: str | None) -> Text:
    text = Text.assemble(
        move.words + move.entry.mark,
        "  ",
        (narration.grade_name(move.grade), _STYLES.get(move.grade, "dim")),
    )
    if remarks := " ".join(narration.remarks_on(move, weights)):
        text.append("\n" + remarks)
    if move.entry.comment:
        text.append("\n" + "\n".join(f"# {line}" for line in safe(move.entry.comment).splitlines()), "cyan")
    return text


def _chart(review: Review) -> Text:
    """The chance through the game, with ? under each poor move."""
    chances = review.chances
    marks = "".join(
        "?" if any(move.is_poor for move in review.moves[bucket.start : bucket.stop]) else "─"
        for bucket in buckets(len(chances), CHART_WIDTH)
    )
    return Text.assemble(area_chart(chances, 0, 1, ".0%", width=CHART_WIDTH), f"\n{'':6} └{marks}")


def print_review(review: Review, every_move: bool = False) -> None:
    say_format(Loaded(review.record.start, review.record.format))
    if review.record.comment:
        show(Text(safe(review.record.comment) + "\n", "cyan"))
    table = grid("right", "right", "left")
    for move in review.moves:
        if every_move or move.entry.comment or move.entry.mark or any(narration.remarks_on(move)):
            table.add_row(f"{move.number}.", f"{move.chance:.0%}", move_text(move, review.other_weights))
    if table.row_count < len(review.moves):
        out.print(say("Only the moves worth a remark are listed; --all lists every one."))
    show(table)
    heading(say("Win chance"))
    show(_chart(review))
    out.print()
    for line in narration.summary(review):
        show(Text(line))
    _print_costliest([("", move) for move in review.costliest])
    if review.hindsight:
        out.print()
        show(Text(narration.hindsight_line(review, review.hindsight)))


def _print_costliest(moves: list[tuple[str, ReviewedMove]]) -> None:
    if not moves:
        return
    heading(say("Costliest decisions"))
    table = grid("right", "left")
    for name, move in moves:
        better = say("Better: {line}.", line=move.better.words) if move.better else ""
        table.add_row(narration.points(-move.loss), f"{name}{move.number}. {move.words}  {better}")
    show(table)


def print_habits(habits: Habits) -> None:
    reviews = habits.reviews.values()
    table = grid("right", "right", "left", "left")
    table.add_row(say("Luck"), say("Play"), "", "", style="bold")
    for name, review in habits.reviews.items():
        table.add_row(
            narration.points(review.luck),
            narration.points(-review.loss),
            say("won") if review.won else "-",
            safe(name),
        )
    show(table)
    heading(say("Won {wins} of {games} games.", wins=sum(review.won for review in reviews), games=len(reviews)))
    averages = say(
        "In an average game, luck changed the chance by {luck} points, and your decisions by {skill}.",
        luck=narration.points(fmean(review.luck for review in reviews)),
        skill=narration.points(-fmean(review.loss for review in reviews)),
    )
    for line in filter(None, (averages, narration.grades_line(habits.moves), narration.tips_line(habits.moves))):
        show(Text(line))
    costly = [(f"{safe(name)}: ", move) for name, review in habits.reviews.items() for move in review.costliest]
    _print_costliest(sorted(costly, key=lambda named: -named[1].loss)[:COSTLIEST])
