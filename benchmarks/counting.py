"""Times clew's path counts beside Graphillion's in one run, and verifies every answer.

A time is the least of some runs. Graphillion is given its edges row by row, which is its best
order, and each of its runs has a process of its own. Both libraries' times include their set-up.
"""

import argparse
import json
import multiprocessing
import platform
import resource
import signal
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib.metadata import version
from pathlib import Path

import numpy as np
from timing import timed

import clew

LARGEST, LARGEST_WITH_DIAGONALS = 18, 9


def in_new_process(function, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def verify(found, expected):
    if found != expected:
        sys.exit(f"clew counted {found}, not {expected}.")


def count(walls, start=None, goal=None, threads=1):
    return clew.count_paths(clew.Grid(walls), start, goal, threads=threads)


def graphillion(walls, start, goal):
    from graphillion import GraphSet

    GraphSet.omp_set_num_threads(1)
    cells = [tuple(cell) for cell in np.argwhere(~walls).tolist()]
    ahead = ((cell, (cell[0] + down, cell[1] + 1 - down)) for cell in cells for down in (0, 1))
    edges = [edge for edge in ahead if edge[1] in cells]

    def job():
        GraphSet.set_universe(edges, traversal="as-is")
        return GraphSet.paths(start, goal).len()

    return timed(job, runs=1)


def scattered(size, seed):
    """A board with 8% walls, and both ends inside."""
    start, goal = (size // 4, size // 3), (2 * size // 3, 3 * size // 4)
    walls = np.zeros((size, size), bool)
    cells = [cell for cell in np.ndindex(walls.shape) if cell not in (start, goal)]
    chosen = np.random.default_rng(seed).choice(cells, round(0.08 * walls.size), replace=False)
    walls[tuple(chosen.T)] = True
    return walls, start, goal


def open_board(size):
    return np.zeros((size, size), bool), (0, 0), (size - 1, size - 1)


def race(name, board):
    theirs, expected = min(in_new_process(graphillion, *board) for _ in range(3))
    ours, found = timed(lambda: count(*board))
    verify(found, expected)
    print(
        f"| {name} | {ours * 1e3:.1f} | {theirs * 1e3:,.1f} | **{theirs / ours:.3g}×** |",
        flush=True,
    )


def peak_megabytes():
    status = Path("/proc/self/status")
    if status.exists():  # Unlike `getrusage`, this does not include the parent process's peak.
        return int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def memory_of(size):
    """Peak MB with clew imported, with its compiled code loaded, and after the count."""
    peaks = [peak_megabytes()]
    for each in 12, size:
        count(*open_board(each), threads=None)
        peaks.append(peak_megabytes())
    return peaks


def report_threads(size):
    board = open_board(size)
    pairs = [
        [
            timed(lambda n=n: count(*board, threads=n), runs=1, clock=time.perf_counter)
            for n in (1, 2)
        ]
        for _ in range(5)
    ]
    (one, expected), (two, found) = map(min, zip(*pairs, strict=True))
    verify(found, expected)
    print(f"Open {size}², by the clock: {one:.2f} s on one thread, {two:.2f} s on two:", end=" ")
    print(f"{one / two:.2f}×.", flush=True)


def report_interrupts():
    """How long a count goes on after Ctrl-C."""

    def interrupt():
        nonlocal sent
        sent = time.perf_counter()
        signal.raise_signal(signal.SIGINT)

    lags, sent = [], 0
    for size, diagonal in (20, "never"), (12, "always"):
        for delay in 2, 6, 10:
            threading.Timer(delay, interrupt).start()
            try:
                clew.count_paths(clew.Grid(open_board(size)[0], diagonal=diagonal))
            except KeyboardInterrupt:
                lags.append(time.perf_counter() - sent)
    print(f"Ctrl-C stops open 20², and 12² with diagonals, within {max(lags):.2f} s.", flush=True)


def report_published(file):
    print("\n| published count | CPU s | by the clock, s |\n|---|---|---|")
    verified = 0
    for name, table in json.loads(file.read_text(encoding="utf-8"))["tables"].items():
        diagonal = "always" if table["neighbours"] == 8 else "never"
        only = "hamiltonian" if table["hamiltonian"] else None
        for value in table["values"]:
            shape = value["rows"], value["cols"]
            if min(shape) <= (LARGEST if diagonal == "never" else LARGEST_WITH_DIAGONALS):
                grid = clew.Grid(np.zeros(shape, bool), diagonal=diagonal)
                began, used = time.perf_counter(), time.process_time()
                verify(clew.count_paths(grid, only=only), int(value["count"]))
                clock, cpu = time.perf_counter() - began, time.process_time() - used
                verified += 1
                if cpu > 0.5:
                    print(f"| {name}, {shape[0]} × {shape[1]} | {cpu:.1f} | {clock:.1f} |")
    print(f"\nAll {verified} published counts hold.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--published",
        type=Path,
        default=Path(__file__).parents[2] / "shared" / "cases" / "open_counts.json",
        help="a file of counts from the OEIS",
    )
    published = parser.parse_args().published
    print(f"Python {platform.python_version()},", end=" ")
    print(", ".join(f"{name} {version(name)}" for name in ("numpy", "numba", "graphillion")))
    for diagonal in "never", "always", "never", "always":  # Load the compiled code.
        clew.count_paths(clew.Grid(scattered(8, 0)[0], diagonal=diagonal), (2, 2), (5, 6))
    clew.count_paths(["..", ".."])
    count(*scattered(14, 0))
    print("\n| paths | clew, ms | Graphillion, ms | ratio |\n|---|---|---|---|")
    for size in 5, 9, 13:
        race(f"open {size}², corner to corner", open_board(size))
    for seed in 1, 2, 3:
        race(f"13², 8% walls, both ends inside, board {seed}", scattered(13, seed))

    imported, loaded, counted = in_new_process(memory_of, 16)
    print(
        f"\nOpen 16² takes {counted - loaded:.0f} MB, and Numba {loaded - imported:.0f} MB,",
        end=" ",
    )
    print(f"beyond the {imported:.0f} MB of Python with clew imported.")
    report_threads(16)
    walled, start, goal = scattered(16, 1)
    for name, walls in ("8% walls", walled), ("open", open_board(16)[0]):
        seconds, found = timed(partial(count, walls, start, goal), runs=1)
        verify(found, count(walls[:, ::-1], (goal[0], 15 - goal[1]), (start[0], 15 - start[1])))
        print(f"16², {name}, both ends inside: {seconds:.1f} s of CPU.", flush=True)
    report_interrupts()
    if published.exists():
        report_published(published)
    else:
        print(f"\nThere is no {published}, so the published counts are left out.")


if __name__ == "__main__":
    main()
