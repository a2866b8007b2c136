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
    with tempfile.TemporaryDirectory() as cache:
        print(f"first hint: {measure(ADVISOR, 'hint', 'deal:7', ADVISOR_CACHE=cache)[0]:.1f} s")
    measure(ADVISOR, "hint", "deal:7")
    imports = (sys.executable, "-c", "import numba, typer, rich.console")
    pairs = [(measure(ADVISOR, "hint", "deal:7"), measure(*imports)) for _ in range(9)]
    hint, baseline = (statistics.median(pair[side][0] for pair in pairs) for side in (0, 1))
    print(f"warm hint: {hint:.2f} s, {hint / baseline:.2f} times the bare imports, {pairs[0][0][1]:.0f} MB")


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
    for part in (start_up, batch, scaling, solver_memory):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
