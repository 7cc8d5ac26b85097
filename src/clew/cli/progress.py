"""A progress bar on standard error, if that is a terminal and the job turns out to be long."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator

_PATIENCE_SECONDS = 0.5


@contextlib.contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int], None] | None]:
    """Yield a function for a job's `progress=`. The bar is erased afterwards."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console  # Rich is slow to import, so pipes do without it.
    from rich.progress import Progress

    bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
    task, began = bar.add_task(title), time.monotonic()

    def report(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total)
        if done < total and time.monotonic() - began > _PATIENCE_SECONDS:
            bar.start()

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()
