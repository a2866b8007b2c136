"""How well pictures are read whose decks were kept out of training, and what reading one costs.

    python -m benchmarks.screenshots [PICTURES]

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
from advisor.sources.loading import load_source
from screens import art, paint
from screens.programs import Program


def picture_and_truth(seed, held_out):
    random = Random(f"held out {seed}")
    truth = random.choice(list(advisor.play_deal(seed + 1).stages())[:110]).position
    program = Program(random, held_out, held_out.decks[seed % len(held_out.decks)])
    picture, scale = program.screenshot(truth, seed), random.uniform(0.6, 1.2)
    picture = picture.resize((round(picture.width * scale), round(picture.height * scale)), paint.SMOOTH)
    return paint.as_jpeg(picture, 80) if seed // len(held_out.decks) % 2 else picture, truth


def outcome(path, truth):
    """A covered card that is in doubt needs only its rank and colour."""
    try:
        loaded = load_source(path)
    except advisor.AdvisorError:
        return "refused", 0
    read, doubts = loaded.position, loaded.position.assumptions.doubts
    doubted = {doubt.card for doubt in doubts}
    wrong = {"waste"} if read.waste_top != truth.waste_top else set()
    wrong |= {"foundations"} if read.foundations != truth.foundations else set()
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
    held_out, outcomes = art.installed(Path("build/screens"), held_out=True), []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "shot.png"
        for seed in range(int(sys.argv[1]) if sys.argv[1:] else 120):
            picture, truth = picture_and_truth(seed, held_out)
            picture.save(path, compress_level=1)
            outcomes.append(outcome(path, truth))
        print(dict(Counter(kind for kind, _ in outcomes)), f"{statistics.mean(n for _, n in outcomes):.1f} doubts each")
        for deck in range(len(held_out.decks)):
            print(f"deck {deck + 1}:", dict(Counter(kind for kind, _ in outcomes[deck :: len(held_out.decks)])))
        for name, source in {"text": truth.hide_face_down(), "picture": path}.items():
            seconds, megabytes = zip(*(cost_of_show(source) for _ in range(5)), strict=True)
            print(f"show, {name}: {statistics.median(seconds):.2f} s, {max(megabytes):.0f} MB")
