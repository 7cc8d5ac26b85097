"""What a long count works with: threads, a budget of memory, and someone to report to."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Self, TypeVar

from clew.counting.memory import budget_here, check_room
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
        self.budget = budget_here(budget)
        self.report: Callable[[float], None] = lambda fraction: None
        self._pool = ThreadPoolExecutor(self.threads, "clew")  # It starts threads when used.
        self._waiting: deque[int] = deque()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._waiting.clear()
        self._pool.shutdown()

    def map(self, task: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
        """The task's result for each item, in order. The calling thread is one of the crew."""
        self._waiting.clear()  # In case the last job was given up.
        waiting = self._waiting = deque(range(len(items)))
        results: dict[int, R] = {}

        def do_next() -> bool:
            try:
                index = waiting.popleft()
            except IndexError:
                return False
            results[index] = task(items[index])
            return True

        def help_out() -> None:
            while do_next():
                pass

        others = min(self.threads, len(items)) - 1 if policy.compiling else 0
        helpers = [self._pool.submit(help_out) for _ in range(others)]
        for index in range(len(items)):
            while index not in results:
                if not do_next():
                    helpers.pop().result()
            yield results.pop(index)

    def require(self, need: float, how: str = "at least") -> None:
        check_room(need, self.budget, how)
