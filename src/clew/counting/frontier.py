"""Counts on any network by sweeping its edges, with a hash table of the states that arise."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clew.counting import mates
from clew.counting.corridors import Corridors
from clew.counting.crew import Crew
from clew.counting.diagram import Diagram
from clew.counting.mates import DEAD, Link
from clew.counting.network import Nodes
from clew.counting.ordering import Order
from clew.counting.plan import Numbering, Sweep
from clew.counting.residues import bits_needed
from clew.engine.runtime import policy
from clew.errors import LimitError

NANOSECONDS_A_LINK = 60_000
_NANOSECONDS_A_STATE, _NANOSECONDS_A_LANE = 60, 4
_STATES_A_HAND, _MAX_HANDS = 1 << 14, 1 << 14  # A hand's table stays in the cache.
_PROBED_STATES, _PROBED_TOTAL = 30_000, 1_000_000
_LAG = 4  # States multiply some edges after the frontier widens, so forecasts run this low.
_NO_MODULI = np.empty(0, np.int64)


class _Level(NamedTuple):
    """The states after some edges."""

    states: NDArray[np.int64]
    counts: NDArray[np.int64]  # A row a state, and a column a modulus.
    children: NDArray[np.int32]  # What each state of the level before became, if that is wanted.


class Frontier(Sweep):
    """Its size is a forecast, from sweeping until the states become many."""

    patience = math.inf  # The work after which it gives way to another plan.

    def __init__(self, corridors: Corridors, order: Order) -> None:
        network = corridors.network
        self._corridors, self._order = corridors, order.edges
        self.bits = bits_needed(network)
        tails, heads = network.tails[order.edges], network.heads[order.edges]
        optional = (corridors.lengths[order.edges] == 1) | (not network.hamiltonian)
        self._first, self._links = mates.links_of(
            replace(network, tails=tails, heads=heads), optional
        )
        self._sizes = self._forecast(order.widths)
        self._state_work = _NANOSECONDS_A_STATE + _NANOSECONDS_A_LANE * self.lanes
        states = self._sizes.sum() * (_LAG if self._sizes.max() > _PROBED_STATES else 1)
        self.work = NANOSECONDS_A_LINK * len(self._links) + self._state_work * states
        self.memory = self._bytes(1)

    def _forecast(self, widths: NDArray[Any]) -> NDArray[Any]:
        """The states after each edge: as found, then as if they grew as fast with the width."""
        sizes, total = np.zeros(len(widths)), 0
        with Crew(threads=1) as crew:
            for step, level in enumerate(self._levels(_NO_MODULI, crew)):
                sizes[step] = len(level.states)
                total += len(level.states)
                if sizes[step] > _PROBED_STATES or total > _PROBED_TOTAL:
                    growth = sizes.max() ** (1 / max(widths[: step + 1].max(), 1))
                    sizes[step + 1 :] = min(growth, 4.0) ** widths[step + 1 :]
                    break
        return sizes

    def run(self, shares: Sequence[int], crew: Crew) -> list[int]:
        # The forecast tends to be low, so moduli are swept together only with room to spare.
        spare = max(crew.budget / 8 - self.memory, 0) / (self._bytes(2) - self.memory)
        at_once = 1 + int(spare)
        residues = []
        for first in range(0, len(shares), at_once):
            moduli = np.array(shares[first : first + at_once], np.int64)
            for done, level in self._sweep(moduli, crew):
                crew.report((first + done * len(moduli)) / len(shares))
                counts = level.counts
            residues += counts.sum(axis=0).tolist()  # One state is left, or none.
        return residues

    def numbering(self, crew: Crew) -> Numbering:
        crew.require(self._bytes(0) + (8 + 4 * self.lanes) * self._sizes.sum(), "about")
        diagram = Diagram(crew)
        for done, level in self._sweep(_NO_MODULI, crew, record=True):
            diagram.extend(level.children, len(level.states))
            crew.report(0.7 * done)
        for done in diagram.weigh():
            crew.report(0.7 + 0.3 * done)
        places = np.argsort(self._order)

        def numbered(numbers: Sequence[int]) -> Iterator[Nodes]:
            return (self._corridors.path(taken[places]) for taken in diagram.choices(numbers))

        return Numbering(diagram.total, numbered)

    def _bytes(self, lanes: int) -> float:
        return _level_bytes(max(self._sizes.max(), 1), self._first.shape[1] + lanes)

    def _sweep(
        self, moduli: NDArray[Any], crew: Crew, record: bool = False
    ) -> Iterator[tuple[float, _Level]]:
        """Each level, and about what fraction of the sweep is done."""
        forecast = np.cumsum(self._sizes + NANOSECONDS_A_LINK / self._state_work)
        states = 0
        for done, level in zip(forecast, self._levels(moduli, crew, record), strict=True):
            states += len(level.states)
            if self._state_work * states > self.patience:
                raise LimitError("The sweep has more states than was forecast.")
            yield float(done / forecast[-1]), level

    def _levels(self, moduli: NDArray[Any], crew: Crew, record: bool = False) -> Iterator[_Level]:
        level = _Level(self._first, np.ones((1, len(moduli)), np.int64), np.empty(0, np.int32))
        for link in self._links:
            level = _next_level(level, link, moduli, crew, record)
            yield level


def _level_bytes(states: float, words: int) -> float:
    """The old level, the new one in hands and again as a whole, and the dealing."""
    return states * (3 * 8 * words + 20)


def _next_level(old: _Level, link: Link, moduli: NDArray[Any], crew: Crew, record: bool) -> _Level:
    size, width = old.states.shape
    policy.budget(20 * size)
    if size < 2 * _STATES_A_HAND:
        return _play(old.states, old.counts, link, moduli)

    others = np.full(width, -1, np.int64)
    others.view(np.uint8)[[link.tail, link.head]] = 0
    count = min(size // _STATES_A_HAND, _MAX_HANDS)
    hands = np.empty(size, np.uint16)
    mates.deal(mates.table_of(old.states), others, hands, count)
    order = np.argsort(hands, kind="stable")
    cuts = [0, *np.bincount(hands).cumsum().tolist()]
    dealt = [order[begin:stop] for begin, stop in pairwise(cuts) if begin < stop]

    def play(rows: NDArray[Any]) -> _Level:
        level = _play(old.states.take(rows, 0), old.counts.take(rows, 0), link, moduli)
        return level._replace(
            states=level.states.copy(), children=level.children[: record * size].copy()
        )

    parts, total = [], 0
    children = np.empty((size * record, 2), np.int32)
    for rows, part in zip(dealt, crew.map(play, dealt), strict=True):
        if record:
            children[rows] = np.where(part.children == DEAD, DEAD, part.children + total)
        parts.append(part)
        total += len(part.states)
        crew.require(_level_bytes(max(size, total), width + len(moduli)))
    states, counts, _ = zip(*parts, strict=True)
    return _Level(np.concatenate(states), np.concatenate(counts), children)


def _play(states: NDArray[Any], counts: NDArray[Any], link: Link, moduli: NDArray[Any]) -> _Level:
    size, width = states.shape
    found, children = np.empty((2 * size + 1, width), np.int64), np.empty((size, 2), np.int32)
    table = mates.table_of(found, buckets=4 << size.bit_length())
    count = mates.branch(link, states.ravel(), table, children.ravel())
    sums = np.zeros((count, len(moduli)), np.int64)
    if sums.size:
        mates.carry(children.ravel(), counts.ravel(), sums.ravel(), moduli)
    return _Level(found[:count], sums, children)
