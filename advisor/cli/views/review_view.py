"""A review on the terminal."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean

from rich.text import Text

from advisor.advice.review import narration
from advisor.advice.review.grades import COSTLIEST, Grade, Habits, Review, ReviewedMove
from advisor.advice.review.habits import Habit
from advisor.advice.review.reviewing import ReviewRequest, review_game
from advisor.cli.output import grid, heading, out, safe, show
from advisor.cli.views.board import draw_board
from advisor.cli.views.charts import area_chart, buckets
from advisor.cli.views.progress import progress_bar
from advisor.cli.views.source_view import source_notes
from advisor.game.records import Record
from advisor.words.language import say
from advisor.words.move_words import paragraph

CHART_WIDTH = 68
LUCK_LISTED = 3  # Times the luck that gets a remark. Less than this is not reason enough to list a sound move.
_STYLES: dict[Grade, str] = {"inaccuracy": "magenta", "mistake": "red", "blunder": "bold red"}


def review_with_progress(record: Record, request: ReviewRequest) -> Review:
    attempt = record.attempts[record.attempt_number(request.attempt) - 1]
    with progress_bar(say("Reviewing"), len(attempt.moves)) as update:
        return review_game(record, request, update)


def move_text(move: ReviewedMove, weights: str | None) -> Text:
    text = Text.assemble(
        move.words + move.entry.mark,
        "  ",
        (narration.grade_name(move.grade), _STYLES.get(move.grade, "dim")),
    )
    for remark in narration.remarks_on(move, weights):
        text.append("\n" + remark)
    if move.entry.comment:
        text.append("\n" + "\n".join(f"# {line}" for line in safe(move.entry.comment).splitlines()), "cyan")
    return text


def _sign(moves: Sequence[ReviewedMove]) -> str:
    if any(move.lost_the_game for move in moves):
        return narration.LOSING_SIGN
    return "?" if any(move.is_poor for move in moves) else "─"


def _chart(review: Review) -> Text:
    """The chance through the game, with a sign under each poor move, and under the one that lost it."""
    chances = review.chances
    marks = "".join(_sign(review.moves[bucket.start : bucket.stop]) for bucket in buckets(len(chances), CHART_WIDTH))
    top, labels = (52, ".0f") if review.scale.is_score else (1, ".0%")
    chart = area_chart([top * chance for chance in chances], 0, top, labels, width=CHART_WIDTH)
    return Text.assemble(chart, f"\n{'':6} └{marks}")


def print_review(review: Review, every_move: bool = False) -> None:
    """A game whose position was corrected on the way is reviewed part by part."""
    if (count := len(review.whole_game.attempts)) > 1:
        which = say("Attempt {number} of {count}. --attempt picks another.", number=review.attempt, count=count)
        show(Text(which, "bold"))
    for number, part in enumerate(review.parts, 1):
        if review.earlier:
            heading(say("Part {number}", number=number))
        _print_part(part, every_move)


def _print_part(review: Review, every_move: bool) -> None:
    for note in source_notes(review.record):
        show(note)
    if review.record.format == "picture":
        show(draw_board(review.record.start))
    if review.record.comment:
        show(Text(safe(review.record.comment) + "\n", "cyan"))
    table = grid("right", "right", "left")
    for move in review.moves:
        stands_out = move.is_poor or move.lost_the_game or narration.is_notable_luck(move, LUCK_LISTED)
        if every_move or stands_out or move.entry.comment or move.entry.mark or move.other_tips:
            table.add_row(f"{move.number}.", review.scale.figure(move.chance), move_text(move, review.other_weights))
    if table.row_count < len(review.moves):
        show(say("Only the moves worth a remark are listed; --all lists every one."))
    show(table)
    heading(review.scale.title)
    show(_chart(review))
    if review.costliest or any(move.lost_the_game for move in review.moves):
        show(
            Text(
                say("? a poor move   {sign} the move that lost the game, in hindsight", sign=narration.LOSING_SIGN),
                "dim",
            )
        )
    out.print()
    for line in narration.summary(review):
        show(Text(line))
    _print_costliest([("", move) for move in review.costliest])
    if review.hindsight:
        out.print()
        show(Text(narration.hindsight_line(review, review.hindsight)))
    _print_habit(review.habit)


def _print_habit(habit: Habit | None) -> None:
    if lines := list(narration.habit_lines(habit)):
        heading(lines[0])
        show(Text(safe(paragraph(lines[1:]))))


def _print_costliest(moves: list[tuple[str, ReviewedMove]]) -> None:
    if not moves:
        return
    heading(say("Costliest decisions"))
    table = grid("right", "left")
    for name, move in moves:
        table.add_row(move.scale.signed(-move.loss_points), f"{name}{move.number}. {move.words}")
    show(table)


def print_habits(habits: Habits) -> None:
    reviews = habits.reviews.values()
    luck = {name: sum(part.luck_points for part in review.parts) for name, review in habits.reviews.items()}
    loss = {name: sum(part.loss_points for part in review.parts) for name, review in habits.reviews.items()}
    table = grid("right", "right", "left", "left")
    table.add_row(say("Luck"), say("Play"), "", "", style="bold")
    for name, review in habits.reviews.items():
        table.add_row(
            habits.scale.signed(luck[name]),
            habits.scale.signed(-loss[name]),
            say("won") if review.won else "-",
            safe(name),
        )
    show(table)
    heading(say("Won {wins} of {games} games.", wins=sum(review.won for review in reviews), games=len(reviews)))
    means = {"luck": round(fmean(luck.values())), "skill": -round(fmean(loss.values()))}
    figures = {name: habits.scale.signed(points) for name, points in means.items()}
    if habits.scale.is_score:
        averages = say(
            "In an average game, luck changed the cards home by {luck}, and your decisions by {skill}.", **figures
        )
    else:
        averages = say(
            "In an average game, luck changed the chance by {luck} points, and your decisions by {skill}.", **figures
        )
    for line in (averages, narration.grades_line(habits.moves)):
        show(Text(line))
    costly = [
        (f"{safe(name)}: ", move)
        for name, review in habits.reviews.items()
        for part in review.parts
        for move in part.costliest
    ]
    _print_costliest(sorted(costly, key=lambda named: -named[1].loss_points)[:COSTLIEST])
    if found := habits.habits:
        heading(say("Habits"))
        table = grid("right", "right", "left")
        for habit in found:
            table.add_row(habits.scale.signed(-habit.cost), f"×{habit.times}", narration.habit_title(habit))
        show(table)
        _print_habit(found[0])
