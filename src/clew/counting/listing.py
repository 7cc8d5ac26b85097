"""Yields every path through a chain, working out each only when it is asked for."""

import contextlib
import math
from collections.abc import Callable, Iterator
from functools import partial

from clew.counting.chain import Chain
from clew.counting.crew import Crew
from clew.counting.network import Network, Nodes
from clew.counting.plan import Numbering
from clew.counting.planning import frontier_for
from clew.counting.walker import Roads, Walker, roads_of, walk_is_short
from clew.errors import LimitError

_FEW_NODES = 30
_TRIAL_PATHS = 20
_SWEEP_NANOSECONDS = 2e9  # A longer sweep is only for a walk that fails its trial.
_NUMBERS_AT_ONCE = 256


def every_path(chain: Chain, width: int | None) -> Iterator[Nodes]:
    """Turn over the pieces' ways like an odometer, the last piece fastest."""
    shapes = [piece.shape for piece in chain.pieces]
    listers = {shape: _lister(shape, width) for shape in dict.fromkeys(shapes)}
    firsts = {}
    for shape, lister in listers.items():
        if (first := next(lister(), None)) is None:
            return
        firsts[shape] = first
    ways = [firsts[shape] for shape in shapes]
    turning: dict[int, Iterator[Nodes]] = {}
    while True:
        yield chain.path(ways)
        for index in reversed(range(len(shapes))):
            if index not in turning:
                turning[index] = listers[shapes[index]]()
                next(turning[index])
            if (way := next(turning[index], None)) is not None:
                ways[index] = way
                break
            del turning[index]
            ways[index] = firsts[shapes[index]]
        else:
            return


def _lister(network: Network, width: int | None) -> Callable[[], Iterator[Nodes]]:
    # No pruning keeps a walk that must go everywhere from wandering, but a sweep never does.
    if network.hamiltonian and network.size > _FEW_NODES:
        walks_well = walk_is_short(network, _TRIAL_PATHS)
        bearable = _SWEEP_NANOSECONDS if walks_well else math.inf
        sweep = frontier_for(network, width, bearable)
        if sweep and sweep.work < bearable:
            with Crew() as crew, contextlib.suppress(LimitError):
                return partial(_in_order, sweep.numbering(crew))
    return partial(_walked, roads_of(network), network.start)


def _walked(roads: Roads, start: int) -> Iterator[Nodes]:
    walker = Walker(roads, [start])
    while walker.skip(1):
        yield walker.path()


def _in_order(numbering: Numbering) -> Iterator[Nodes]:
    for begin in range(0, numbering.total, _NUMBERS_AT_ONCE):
        yield from numbering.paths(range(begin, min(begin + _NUMBERS_AT_ONCE, numbering.total)))
