"""How well pictures are read whose decks were kept out of training, and what reading one costs.

    python -m benchmarks.screenshots [PICTURES] [KIND ...]

A KIND is plain, themed, counter, or one of those in screens/mishaps.py. By default, all are measured.
It needs the decks that docs/screens.md lists for training.
"""

import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

import advisor
from advisor.sources.loading import load_picture, load_source
from screens import art, mishaps, paint
from screens.counters import StockNumber
from screens.programs import Program
from screens.themes import ThemedProgram

KINDS = ["plain", "themed", "counter", *mishaps.KINDS]


def picture_and_truth(kind, seed, held_out):
    random = Random(f"held out {seed}")
    positions = [stage.position for stage in advisor.play_deal(seed + 1).stages()][:110]
    if kind in ("counter", "crossed_backs"):
        positions = [position for position in positions if position.stock and position.waste] or positions[:1]
    truth, deck = random.choice(positions), held_out.decks[seed % len(held_out.decks)]
    program = ThemedProgram(random, held_out) if kind == "themed" else Program(random, held_out, deck)
    if kind == "counter":
        program = ThemedProgram(random, held_out, deck)
        program.counter = StockNumber(random, held_out)
    maker = mishaps.KINDS.get(kind)
    picture = maker(random, program, truth) if maker else program.screenshot(truth, seed)
    if picture.mode != "RGB":
        return picture, truth
    scale = random.uniform(0.6, 1.2)
    picture = picture.resize((round(picture.width * scale), round(picture.height * scale)), paint.SMOOTH)
    return paint.as_jpeg(picture, 80) if seed // len(held_out.decks) % 2 else picture, truth


def counter_outcome(path, truth):
    try:
        position = load_source(path).position
    except advisor.AdvisorError:
        return "picture refused", 0
    is_read = load_picture(path).sighting.has_counter
    is_doubted = any(doubt.pile == "stock" for doubt in position.assumptions.doubts)
    is_right = len(position.stock) == len(truth.stock)
    return "unread" if not is_read else "right" if is_right else "wrong but doubted" if is_doubted else "wrong", 0


def outcome(path, truth):
    """A covered card that is in doubt needs only its rank and colour."""
    try:
        loaded = load_source(path)
    except advisor.AdvisorError as error:
        return f"refused ({error.message.values['problem'].template[:30]}…)", 0
    read, doubts = loaded.position, loaded.position.assumptions.doubts
    doubted = {doubt.card for doubt in doubts}
    wrong = {"waste"} if read.waste_top != truth.waste_top else set()
    wrong |= {"foundations"} if read.foundations != truth.foundations else set()
    wrong |= {"stock"} if bool(read.stock) != bool(truth.stock) else set()
    for number, (ours, theirs) in enumerate(zip(read.columns, truth.columns, strict=True), 1):
        up = [card.twin if card in doubted and card.twin in theirs.up[:-1] else card for card in ours.up]
        wrong |= {str(number)} if (len(ours.down), up) != (len(theirs.down), list(theirs.up)) else set()
    kind = "silently misread" if wrong - {doubt.pile for doubt in doubts} else "wrong but doubted" if wrong else "exact"
    return kind, len(doubts)


# A child starts with its parent's peak memory, so a small process stands in between.
MEASURE = """import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)"""


def cost_of_show(source):
    command = [sys.executable, "-c", MEASURE, sys.executable, "-m", "advisor", "show", str(source), "--json"]
    return tuple(map(float, subprocess.run(command, capture_output=True, check=True).stdout.split()))


if __name__ == "__main__":
    held_out, count = art.installed(Path("build/screens"), held_out=True), int(sys.argv[1]) if sys.argv[1:] else 100
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "shot.png"
        for kind in sys.argv[2:] or KINDS:
            outcomes = []
            for seed in range(count):
                picture, truth = picture_and_truth(kind, seed, held_out)
                picture.save(path, compress_level=1)
                outcomes.append((counter_outcome if kind == "counter" else outcome)(path, truth))
                if kind == "two_games" and not outcomes[-1][0].startswith("refused"):
                    outcomes[-1] = "one chosen in silence", 0
            doubts = statistics.mean(doubts for _, doubts in outcomes)
            print(f"{kind}:", dict(Counter(name for name, _ in outcomes)), f"{doubts:.1f} doubts each", flush=True)
        picture, truth = picture_and_truth("plain", 0, held_out)
        picture.save(path)
        for name, source in {"text": truth.hide_face_down(), "picture": path}.items():
            seconds, megabytes = zip(*(cost_of_show(source) for _ in range(5)), strict=True)
            print(f"show, {name}: {statistics.median(seconds):.2f} s, {max(megabytes):.0f} MB")
