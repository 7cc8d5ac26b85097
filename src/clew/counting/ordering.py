"""Looks for an order of a network's edges that keeps few nodes half done at any time."""

import math
import random
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clew.counting.network import Network, Nodes, adjacency

MAX_WIDTH = 36  # No memory holds the states of a frontier of more nodes.
# The time to spend: shares of a sweep's least work, which is well under its real work, and of
# a rival plan's.
_EFFORT, _EFFORT_BESIDE_RIVAL = 0.3, 0.02
_MAX_TRIES, _HOPELESS_TRIES, _MAX_NANOSECONDS = 1000, 8, 3e9
_NANOSECONDS_A_STATE, _NANOSECONDS_A_CHOICE = 60, 600


class Order(NamedTuple):
    edges: NDArray[np.intp]
    widths: NDArray[np.float64]  # After each edge, the half-done nodes, each by its weight.

    @property
    def least_work(self) -> float:
        """Nanoseconds, supposing that each of those nodes only doubles the states."""
        return _NANOSECONDS_A_STATE * float(np.exp2(self.widths).sum())


def narrow_order(
    network: Network, hints: Iterable[NDArray[Any]], rival_work: float
) -> Order | None:
    """The best of some hinted orders of the nodes and of some that are grown greedily.

    None if all are too wide.
    """
    best, work = None, math.inf

    def consider(turns: NDArray[Any]) -> None:
        nonlocal best, work
        for order in _orders(network, turns):
            if order.least_work < work:
                best, work = order, order.least_work

    for hint in hints:
        consider(hint)
    edges = adjacency(network.size, *network.both_ways())
    chance, spent = random.Random(0), 0.0
    for tries in range(_MAX_TRIES):
        allowed = min(_EFFORT * work, _EFFORT_BESIDE_RIVAL * rival_work, _MAX_NANOSECONDS)
        if spent > allowed or (best is None and tries == _HOPELESS_TRIES):
            break
        root = (network.start, network.goal)[tries] if tries < 2 else chance.randrange(network.size)
        turns, choices = _grown(edges.first.data, edges.heads.data, root, chance)
        spent += _NANOSECONDS_A_CHOICE * (choices + 1000)
        if turns is not None:
            consider(turns)
    return best


def _orders(network: Network, turns: NDArray[Any]) -> Iterator[Order]:
    """Take the edges when their first node has its turn, or when their second does."""
    tails, heads = turns[network.tails], turns[network.heads]
    earlier, later = np.minimum(tails, heads), np.maximum(tails, heads)
    middle = turns.mean()
    halfway = (earlier <= middle) & (later > middle)
    if min(len(np.unique(each[halfway])) for each in (earlier, later)) > MAX_WIDTH:
        return  # That was quick to see, which matters in a huge network.
    span = int(np.ptp(turns)) + 1
    for keys in earlier * span + later, later * span + earlier:
        edges = np.argsort(keys, kind="stable")
        widths = _widths(network.tails[edges], network.heads[edges], network)
        if widths is not None:
            yield Order(edges, widths)


def _widths(tails: Nodes, heads: Nodes, network: Network) -> NDArray[np.float64] | None:
    """A half-done node weighs more, the more things it can be to a path."""
    count, steps = len(tails), np.arange(len(tails))

    def first_and_last(nodes: Nodes, steps: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        first, last = np.full(network.size, count), np.zeros(network.size, np.int64)
        np.minimum.at(first, nodes, steps)
        np.maximum.at(last, nodes, steps)
        return first, last

    def between(first: NDArray[Any], last: NDArray[Any]) -> NDArray[Any]:
        begun, ended = (np.bincount(at[first < last], minlength=count) for at in (first, last))
        return np.cumsum(begun - ended)

    nodes, twice = np.append(tails, heads), np.append(steps, steps)
    first, last = first_and_last(nodes, twice)
    half_done = between(first, last)
    if half_done.max() > MAX_WIDTH:
        return None
    if network.directed:
        first_out, last_out = first_and_last(tails, steps)
        first_in, last_in = first_and_last(heads, steps)
        ends = 0.8 * (between(first_in, last_out) + between(first_out, last_in))
        passable = between(np.maximum(first_in, first_out), np.minimum(last_in, last_out))
    else:
        inner = (twice != first[nodes]) & (twice != last[nodes])
        ends, passable = 1.0 * half_done, between(*first_and_last(nodes[inner], twice[inner]))
    widths: NDArray[np.float64] = ends + 0.3 * passable
    return widths


def _grown(
    first: Any, heads: Any, root: int, chance: random.Random
) -> tuple[NDArray[np.int64] | None, int]:
    """Each node's turn, taking next the neighbour that narrows the frontier most.

    Gives up if it grows too wide. Also returns how many choices were weighed.
    """
    size = len(first) - 1
    turns = np.full(size, size, np.int64)
    ahead: dict[int, set[int]] = {}  # For the frontier and its neighbours, theirs yet to come.
    ahead[root] = set(heads[first[root] : first[root + 1]])
    closes = {root: 0}  # For each candidate, how many of the frontier wait for it alone.
    done: set[int] = set()
    width = choices = 0
    # Each try weighs its choices a little differently. Ties go to the oldest candidate.
    caution, noise = chance.choice((0, 0.1, 0.3)), chance.choice((0, 0, 0.2, 0.6))

    def growth(node: int) -> int:
        return bool(ahead[node]) - closes[node]

    def cost(node: int) -> float:
        return growth(node) + caution * len(ahead[node]) + noise * chance.random()

    while closes:
        choices += len(closes)
        node = min(closes, key=cost)
        width += growth(node)
        if width > MAX_WIDTH or choices > _MAX_NANOSECONDS / _NANOSECONDS_A_CHOICE:
            return None, choices
        del closes[node]
        turns[node] = len(done)
        done.add(node)
        around = dict.fromkeys(heads[first[node] : first[node + 1]])
        for other in around:
            if other not in ahead:
                ahead[other], closes[other] = set(heads[first[other] : first[other + 1]]), 0
            ahead[other].discard(node)
        for other in node, *around:
            if other in done and len(ahead[other]) == 1:
                closes[next(iter(ahead[other]))] += 1
    return turns, choices
