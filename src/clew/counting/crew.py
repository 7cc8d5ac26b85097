"""What a long count works with: threads, a budget of memory, and someone to report to."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Self, TypeVar

from clew.counting.memory import check_room, free_memory
from clew.engine.runtime import policy

T = TypeVar("T")
R = TypeVar("R")


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Crew:
    """Runs short tasks side by side. Ctrl-C waits only for those that have begun."""

    def __init__(self, threads: int | None = None, budget: int | None = None) -> None:
        self.threads = threads or usable_cores()
        self.budget = budget or free_memory()
        self.report: Callable[[float], None] = lambda fraction: None
        self._pool = ThreadPoolExecutor(self.threads, "clew")  # It starts threads when used.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._pool.shutdown(cancel_futures=True)

    def map(self, task: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
        """The task's result for each item, in order."""
        alone = self.threads == 1 or len(items) == 1 or not policy.compiling
        return map(task, items) if alone else self._pool.map(task, items)

    def require(self, need: float, how: str = "at least") -> None:
        check_room(need, self.budget, how)
