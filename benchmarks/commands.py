"""Start-up time and memory, a batch's latency, and how bench scales. Figures are compared within this one run."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import advisor

ADVISOR = str(Path(sys.executable).with_name("advisor"))


def measure(*command: str, **environment: str) -> tuple[float, float, str]:
    """Seconds, peak megabytes and output."""
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env={**os.environ, **environment}) as process:
        output = process.stdout.read()
        peak = os.wait4(process.pid, 0)[2].ru_maxrss / 1000
    return time.perf_counter() - started, peak, output


def start_up() -> None:
    bare = (sys.executable, "-c", "import typer, rich.console, yaml; typer.run(lambda: 0)")
    with tempfile.TemporaryDirectory() as cache:
        runs = [(measure(ADVISOR, "hint", "deal:7", ADVISOR_CACHE=cache), measure(*bare)) for _ in range(15)]
    hint, baseline = (statistics.median(pair[side][0] for pair in runs[1:]) for side in (0, 1))
    print(f"bare: {baseline:.2f} s; first hint: {runs[0][0][0] / baseline:.2f} times that")
    print(f"warm hint: {hint / baseline:.2f} times, {runs[-1][0][1]:.0f} MB")


def compiling() -> None:
    """Set OTHER_ADVISOR to another install's command to time that too."""
    commands = ("hint deal:7 --think", "solve deal:5", "replay one-blunder", "bench --games 1000")
    for program in filter(None, (ADVISOR, os.environ.get("OTHER_ADVISOR"))):
        with tempfile.TemporaryDirectory() as cache:
            for state in ("first", "warm"):
                times = [measure(program, *command.split(), ADVISOR_CACHE=cache)[0] for command in commands]
                print(f"{program}, {state}: {' + '.join(f'{seconds:.1f}' for seconds in times)} = {sum(times):.1f} s")


def batch() -> None:
    positions = []
    for number in range(1, 101):
        record = advisor.play_deal(number)
        by_face_down = {stage.position.face_down: stage for stage in reversed(list(record.stages()))}
        positions += [str(stage.view(stock_known=True)) for stage in by_face_down.values()]
    times = []
    with subprocess.Popen(
        [ADVISOR, "hint", "--batch"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as child:
        for position in [positions[0], *positions]:
            started = time.perf_counter()
            print(position, file=child.stdin, flush=True)
            child.stdout.readline()
            times.append(1000 * (time.perf_counter() - started))
    print(f"batch: median {statistics.median(times[1:]):.1f} ms, longest {max(times[1:]):.0f} ms, of {len(positions)}")


def scaling() -> None:
    measure(ADVISOR, "bench", "--games", "1")
    for games, jobs in ((10_000, 1), (10_000, 2), (100_000, 2)):
        _, peak, output = measure(ADVISOR, "bench", "--json", "--games", str(games), "--jobs", str(jobs))
        reply = json.loads(output)
        print(f"{games:,} games, --jobs {jobs}: {reply['games_per_second']:.0f}/s, {reply['wins']} wins, {peak:.0f} MB")


def solver_memory() -> None:
    measure(ADVISOR, "solve", "deal:1")
    _, start, _ = measure(ADVISOR, "solve", "deal:1", "--json")
    seconds, peak, output = measure(ADVISOR, "solve", "deal:1155", "--json", "--memory", "100")
    print(
        f"deal:1155 in 100 MB: {json.loads(output)['verdict']}, {seconds:.1f} s, {peak - start:.0f} MB over the start"
    )


if __name__ == "__main__":
    for part in (start_up, compiling, batch, scaling, solver_memory):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
