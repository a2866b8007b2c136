"""The command's first moments. Nothing slow is imported at the top, so that Ctrl-C is quiet from the start."""

import atexit
import gc
import os
import signal
import sys

INTERRUPTED = 130


def main() -> None:
    # Importing makes many objects and no garbage. Sweeping them, then and at exit, would slow each start.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # The engine has its own threads. Those of NumPy's library would only reserve memory: 40 MB for each core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # An import can turn KeyboardInterrupt into some other error, and there is no work to keep yet.
    usual = signal.getsignal(signal.SIGINT)
    if usual is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda number, frame: os._exit(INTERRUPTED))
    from advisor.cli.app import prepare, run

    app = prepare(sys.argv[1:])
    try:
        signal.signal(signal.SIGINT, usual)
        run(app)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
