"""Walks the answers that a review's page holds, as a reader would."""


def verdict_on(tries, line):
    """True, False, or None if the page lets the line decide nothing."""
    line = list(map(str, line))
    while fitting := [one for one in tries if one.moves == line[: len(one.moves)]]:
        answer = max(fitting, key=lambda one: len(one.moves))
        if answer.is_right is not None:
            return answer.is_right
        tries, line = answer.then, line[len(answer.moves) :]
    return None


def faults_in(review, stops):
    return [
        (move.number, found)
        for move, stop in zip(review.moves, stops, strict=False)
        if move.better
        if (found := (verdict_on(stop.tries, move.better.line), verdict_on(stop.tries, [move.entry.move])))
        != (True, False)
    ]
