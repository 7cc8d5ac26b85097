"""Times `rank_targets` beside SciPy's `dijkstra` in one run, and the drawing of huge mazes.

A time is the least CPU time of three runs, on one thread. clew's includes building the maze;
SciPy's does not include building its matrix.
"""

import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import boards
import numpy as np
from scipy import sparse
from timing import timed

import clew


def matrix_of(maze):
    cols, cells = maze.shape[1], list(np.ndindex(maze.shape))
    if maze.kind == "grid":
        cells = [cell for cell in cells if not maze.walls[cell]]
    moves = [
        (r * cols + c, r2 * cols + c2, cost)
        for r, c in cells
        for (r2, c2), cost in maze.neighbors((r, c))
    ]
    tails, heads, costs = np.array(moves, np.int32).T
    return sparse.csr_array((costs.astype(float), (tails, heads)), (maze.shape[0] * cols,) * 2)


def race(name, build):
    matrix = matrix_of(build())
    theirs, table = timed(partial(sparse.csgraph.dijkstra, matrix))
    reached = np.isfinite(table) & (table > 0)
    with np.errstate(invalid="ignore"):
        expected = table.sum(axis=0, where=reached) / reached.sum(axis=0)
    ours, means = timed(lambda: clew.rank_targets(build(), threads=1))
    if not np.allclose(means.ravel(), expected, rtol=1e-12, atol=0, equal_nan=True):
        sys.exit(f"clew ranked {name} wrongly.")
    two, _ = timed(lambda: clew.rank_targets(build(), threads=2), clock=time.perf_counter)
    print(
        f"| {name} | {ours:.2f} | {two:.2f} | {theirs:.1f} | **{theirs / ours:.2g}×** |", flush=True
    )


def main():
    print("| ranking, s | clew | on two threads, by the clock | SciPy | SciPy ÷ clew |")
    print("|---" * 5 + "|")
    numbers = np.random.default_rng(1).integers(1, 51, (100, 100))
    race("100² jump maze, jumps 1–50", partial(clew.JumpMaze, numbers))
    race("100², 25% walls", partial(clew.Grid, boards.scattered(100).walls))
    race("70², costs 1–9", partial(clew.Grid, costs=boards.terrain(70).costs))

    grid = clew.Grid(boards.scattered(4096).walls)
    route, field = clew.solve(grid), clew.distances(grid)
    with tempfile.TemporaryDirectory() as folder:
        for name, heat in ("its route", None), ("its route and a heat map", field):
            seconds, _ = timed(
                partial(clew.draw(grid, route, heat=heat).save, Path(folder, "a.png"))
            )
            print(f"\nA PNG of 4096² with {name} takes {seconds:.1f} s.", end="")
    print()


if __name__ == "__main__":
    main()
