"""Containers for the states that a search has reached and not yet expanded.

Kernels never allocate. Before each slice of work, the caller asks `with_room` for a
frontier that can take as many states as the slice could push, and drops the old one.
A frontier is valid only while its search is paused; after that it must be cleared.
"""

from typing import Any, NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from clew.engine.runtime import compiled_methods

EMPTY = -1

# A move raises A*'s priority by at most twice its price, and that must not lap the ring.
RING = 512
MAX_BUCKET_PRICE = RING // 2 - 1

HEAD, TAIL, LAG = 0, 1, 2
_COUNT, _LOWEST, _FREE, _USED = 0, 1, 2, 3


class Frontier(Protocol):
    """A named tuple of arrays that holds states."""

    def push(self, state: int, priority: float) -> None: ...

    def pop(self) -> int:
        """Take the next state, or return `EMPTY`."""

    def with_room(self, room: int) -> Self: ...

    def clear(self) -> None: ...


def _grown(array: NDArray[Any], used: int, room: int) -> NDArray[Any]:
    bigger = np.empty(2 * (used + room), array.dtype)
    bigger[:used] = array[:used]
    return bigger


@compiled_methods
class Line(NamedTuple):
    """States in order of arrival: a stack through `pop`, or a queue read from `HEAD`."""

    states: NDArray[np.int32]
    cursors: NDArray[np.int64]  # HEAD, TAIL, and LAG: the oldest state that is still needed.

    @classmethod
    def new(cls) -> Self:
        return cls(np.empty(0, np.int32), np.zeros(3, np.int64))

    def push(self, state: int, priority: float) -> None:
        self.states[self.cursors[TAIL]] = state
        self.cursors[TAIL] += 1

    def pop(self) -> int:
        if self.cursors[TAIL] == 0:
            return EMPTY
        self.cursors[TAIL] -= 1
        return int(self.states[self.cursors[TAIL]])

    def with_room(self, room: int) -> Self:
        _, tail, lag = self.cursors.tolist()
        if tail + room <= len(self.states):
            return self
        self.states[: tail - lag] = self.states[lag:tail]
        self.cursors[:] -= lag
        if 2 * (tail - lag) + room <= len(self.states):
            return self
        return self._replace(states=_grown(self.states, tail - lag, room))

    def clear(self) -> None:
        self.cursors.fill(0)


@compiled_methods
class Heap(NamedTuple):
    """A binary heap, for any priorities. A newcomer goes ahead of its equals."""

    priorities: NDArray[Any]
    states: NDArray[np.int32]
    cursors: NDArray[np.int64]

    @classmethod
    def new(cls, whole: bool) -> Self:
        priorities = np.empty(0, np.int64 if whole else np.float64)
        return cls(priorities, np.empty(0, np.int32), np.zeros(1, np.int64))

    def push(self, state: int, priority: float) -> None:
        self.cursors[_COUNT] += 1
        self.sift_up(self.cursors[_COUNT] - 1, state, priority)

    def pop(self) -> int:
        last = self.cursors[_COUNT] - 1
        if last < 0:
            return EMPTY
        self.cursors[_COUNT] = last
        best = int(self.states[0])
        # The last entry belongs near the bottom, so sink the hole all the way without
        # comparing to it, and let it rise from there.
        hole, child = 0, 1
        while child < last:
            child += self.priorities[child + 1] < self.priorities[child]
            self.priorities[hole] = self.priorities[child]
            self.states[hole] = self.states[child]
            hole, child = child, 2 * child + 1
        self.sift_up(hole, self.states[last], self.priorities[last])
        return best

    def sift_up(self, hole: int, state: int, priority: float) -> None:
        while hole > 0:
            above = (hole - 1) >> 1
            if self.priorities[above] < priority:
                break
            self.priorities[hole] = self.priorities[above]
            self.states[hole] = self.states[above]
            hole = above
        self.priorities[hole] = priority
        self.states[hole] = state

    def with_room(self, room: int) -> Self:
        used = self.cursors.item(_COUNT)
        if used + room <= len(self.states):
            return self
        return self._replace(
            priorities=_grown(self.priorities, used, room), states=_grown(self.states, used, room)
        )

    def clear(self) -> None:
        self.cursors.fill(0)


@compiled_methods
class Buckets(NamedTuple):
    """Dial's ring of stacks, for whole priorities that never fall and rise only a little.

    The newest of equal states comes first, so A* follows one promising line to its end.
    """

    tops: NDArray[np.int32]  # Per bucket, its newest entry.
    states: NDArray[np.int32]  # Per entry, its state,
    below: NDArray[np.int32]  # and the next entry in its bucket, or in the list of free ones.
    cursors: NDArray[np.int64]

    @classmethod
    def new(cls) -> Self:
        nothing = np.empty(0, np.int32)
        return cls(np.empty(RING, np.int32), nothing, nothing, np.zeros(4, np.int64))

    def push(self, state: int, priority: float) -> None:
        bucket = int(priority) & (RING - 1)
        entry = self.cursors[_FREE]
        if entry != EMPTY:
            self.cursors[_FREE] = self.below[entry]
        else:
            entry = self.cursors[_USED]
            self.cursors[_USED] = entry + 1
        self.states[entry] = state
        self.below[entry] = self.tops[bucket]
        self.tops[bucket] = entry
        self.cursors[_COUNT] += 1

    def pop(self) -> int:
        if self.cursors[_COUNT] == 0:
            return EMPTY
        self.cursors[_COUNT] -= 1
        bucket = self.cursors[_LOWEST]
        while self.tops[bucket] == EMPTY:
            bucket = (bucket + 1) & (RING - 1)
        self.cursors[_LOWEST] = bucket
        entry = self.tops[bucket]
        self.tops[bucket] = self.below[entry]
        self.below[entry] = self.cursors[_FREE]
        self.cursors[_FREE] = entry
        return int(self.states[entry])

    def with_room(self, room: int) -> Self:
        used = self.cursors.item(_USED)
        if used + room <= len(self.states):
            return self
        return self._replace(
            states=_grown(self.states, used, room), below=_grown(self.below, used, room)
        )

    def clear(self) -> None:
        self.tops.fill(EMPTY)
        self.cursors.fill(0)
        self.cursors[_FREE] = EMPTY
