"""The progress bar, on standard error. Short work shows none."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

_LOG_SECONDS = 30
"""Where there is no terminal, as in CI, a plain line this often takes the bar's place."""


@contextmanager
def progress_bar(shown: bool = True) -> Iterator[Callable[[int, int], None]]:
    """A function to call with the answers done and the answers in all."""
    console = Console(stderr=True)
    live = console.is_terminal or console.is_jupyter
    columns = ("Grading", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    bar = Progress(*columns, console=console, transient=True, refresh_per_second=5)
    task = bar.add_task("")
    updated = time.monotonic()

    def update(done: int, total: int) -> None:
        nonlocal updated
        if not shown or (done and time.monotonic() - updated < (0.1 if live else _LOG_SECONDS)):
            return
        updated = time.monotonic()
        if live:
            bar.update(task, completed=done, total=total)
            bar.start()
        elif done:
            console.print(f"Graded {done:,} of {total:,}", highlight=False)

    try:
        yield update
    finally:
        if bar.live.is_started:
            bar.stop()
