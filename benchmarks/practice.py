"""Does the tutor speak only when it should, and does `progress` rank players rightly, quickly and safely?

python -m benchmarks.practice [tutor] [players] [store]
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

import advisor
from advisor.lab.players import deals_of
from advisor.practice.store import progress_store
from advisor.session import Confirm, MakeMoves, SetTutor
from advisor.session.tutoring import Tutor

WRITER = """from advisor.practice.drilling import for_the_drill, note_answer
while True:
    for puzzle in for_the_drill():
        note_answer(puzzle, False)
        print(flush=True)"""


def command(*arguments, typed=""):
    started = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-m", "advisor", *map(str, arguments)], input=typed, capture_output=True, text=True, check=True
    )
    return done.stdout, time.perf_counter() - started


def tutor(_):
    from benchmarks.review import plant

    generator, interruptions, moves, caught = np.random.default_rng(1), 0, 0, []
    for played, number in enumerate(deals_of(31, 1000)):
        record = advisor.play_deal(number, advisor.Player("think"))
        session = advisor.Session(replace(record, moves=()))
        session.apply(SetTutor())
        for entry in record.moves if played < 100 else ():
            moves += 1
            if session.apply(MakeMoves([entry.move])).question:
                interruptions += 1
                session.apply(Confirm())
        if found := plant(record, generator):
            caught.append(bool(Tutor("win").objection(found[0], found[1:])))
        if len(caught) == 100 and played >= 99:
            break
    print(f"{interruptions} interruptions in {moves} moves of 100 games; {sum(caught)} of {len(caught)} planted caught")


def players(folder):
    for kind in ("greedy", "tips", "think"):
        (games := folder / kind).mkdir()
        os.environ["ADVISOR_DATA"] = str(folder / f"{kind}-data")
        for number in deals_of(32, 50):
            (games / f"{number}.txt").write_text(advisor.record_text(advisor.play_deal(number, advisor.Player(kind))))
        text, seconds = command("progress", "--add", games, "--json")
        told = json.loads(text)
        habits = [(habit["kind"], habit["cost"]) for habit in told["habits"]]
        print(
            f"{kind}: {told['groups']}, habits {habits}, {told['due']} puzzles, taken in in {seconds:.0f} s", flush=True
        )


def store(folder):
    os.environ["ADVISOR_CACHE"] = str(folder / "empty")
    print(f"The first puzzle, and leaving it: {min(command('drill', typed='q')[1] for _ in range(3)):.2f} s")
    random = Random(1)
    (folder / "games").mkdir()
    for number in range(10_000):
        (folder / "games" / f"{number}.txt").write_text("deal:7\nmoves:\n")
    command("progress", "--erase", "--force")  # That marks the files as taken in.
    with progress_store(writing=True) as kept:
        for number in range(10_000):
            kept.execute(
                "INSERT INTO games VALUES (?, '', ?, 'own', 0, ?, 0, ?, 40, ?)",
                (number, number, random.randrange(40), number, "7H-3 " * 150),
            )
            kept.execute("INSERT INTO habits VALUES (?, 'waste_fits', 2, 12)", (number,))
    print(f"progress with 10,000 games: {min(command('progress')[1] for _ in range(3)):.2f} s")
    confirmed = 0
    for _ in range(20):
        with subprocess.Popen([sys.executable, "-c", WRITER], stdout=subprocess.PIPE) as writer:
            writer.stdout.readline()
            time.sleep(random.uniform(0, 0.1))
            writer.kill()
            confirmed += 1 + writer.stdout.read().count(b"\n")
    with progress_store() as kept:
        (answers,), (state,) = (
            kept.execute(ask).fetchone() for ask in ("SELECT count(*) FROM answers", "PRAGMA integrity_check")
        )
    print(f"After 20 kills: {answers} answers are kept of {confirmed} confirmed, and the file is {state}")


if __name__ == "__main__":
    for name in sys.argv[1:] or ["tutor", "players", "store"]:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["ADVISOR_DATA"] = scratch
            {"tutor": tutor, "players": players, "store": store}[name](Path(scratch))
