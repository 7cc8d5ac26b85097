"""How every benchmark takes a time."""

import time


def timed(job, repeats=1, *, runs=3, clock=time.process_time):
    """The least seconds that a job takes in some runs, and its answer."""
    times = []
    for _ in range(runs):
        began = clock()
        for _ in range(repeats):
            answer = job()
        times.append((clock() - began) / repeats)
    return min(times), answer
