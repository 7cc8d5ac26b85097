"""When kernels are compiled, how they are cached, and how their memory is shared."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import clew
from clew.engine import runtime

CACHED = """
import clew
from clew.engine.breadth_first import breadth_first
field = clew.distances("S..E")
print(field.max(), len(breadth_first._compiled.stats.cache_hits))
"""


def python(code, **environment):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("CLEW_", "NUMBA_"))}
    env = inherited | {name: str(value) for name, value in environment.items()}
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, env=env)
    assert done.stderr == ""
    return done.stdout.strip()


@pytest.mark.parametrize(
    ("work", "environment", "loaded"),
    [
        ("clew.solve('S.E')", {}, False),
        ("clew.solve(['.' * 400] * 400)", {}, True),
        ("clew.solve(['.' * 400] * 400)", {"CLEW_COMPILE": "never"}, False),
        ("clew.solve(['.' * 400] * 400)", {"NUMBA_DISABLE_JIT": 1}, False),
        ("clew.solve('S.E')", {"CLEW_COMPILE": "always"}, True),
    ],
)
def test_numba_is_loaded_only_when_it_pays(work, environment, loaded):
    code = f"import clew, sys; print(bool({work}), 'numba' in sys.modules)"
    assert python(code, **environment) == f"True {loaded}"


def test_a_search_changes_to_compiled_code_midway(monkeypatch):
    maze = clew.Grid(costs=np.random.default_rng(0).integers(1, 9, (70, 90)))
    answers = []
    for mode in "never", "auto":
        monkeypatch.setattr(runtime.policy, "mode", mode)
        monkeypatch.setattr(runtime.policy, "compiling", False)
        monkeypatch.setattr(runtime.policy, "interpreted_seconds", 0)
        monkeypatch.setattr(runtime, "LOADING_SECONDS", 1e-9)
        answers.append(clew.solve(maze))
        assert runtime.policy.compiling is (mode == "auto")
    assert answers[0] == answers[1]


@pytest.fixture
def package_copy(tmp_path):
    source = Path(clew.__file__).parent
    shutil.copytree(source, tmp_path / "clew", ignore=shutil.ignore_patterns("__pycache__"))
    return tmp_path / "clew"


def test_the_cache_is_used_and_survives_damage_and_notices_a_changed_callee(package_copy):
    def ask():
        return python(CACHED, CLEW_COMPILE="always", PYTHONPATH=package_copy.parent)

    assert [ask(), ask()] == ["3 0", "3 1"]
    [index] = package_copy.rglob("*.nbi")
    index.write_bytes(index.read_bytes()[:30])
    assert [ask(), ask()] == ["3 0", "3 1"]
    rules = package_copy / "engine" / "rules.py"
    rules.write_text(rules.read_text().replace("return self.prices", "return 2 * self.prices"))
    assert ask() == "6 0"


@pytest.mark.skipif(sys.platform != "linux", reason="sets the cache folder as Linux does")
def test_an_install_that_cannot_be_written_falls_back(package_copy, tmp_path):
    def ask(cache):
        where = {"PYTHONPATH": package_copy.parent, "XDG_CACHE_HOME": cache}
        return python(CACHED, CLEW_COMPILE="always", **where)

    blocker = package_copy / "engine" / "__pycache__"
    blocker.touch()  # A file in the folder's place stops even root.
    assert [ask(tmp_path / "cache"), ask(tmp_path / "cache")] == ["3 0", "3 1"]
    assert ask(blocker) == "3 0"


# Runs `disturb` at a moment when Numba is half imported.
WHILE_LOADING = """
import os, signal, sys, threading, time, clew
def hook(event, arguments):
    if event == "import" and arguments[0] == "numba.core.typing" and not fired:
        fired.append(True)
        disturb()
fired = []
sys.addaudithook(hook)
"""


def test_ctrl_c_while_numba_loads_does_no_lasting_harm():
    code = """
disturb = lambda: signal.raise_signal(signal.SIGINT)
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    clew.solve("S.E")
except KeyboardInterrupt:
    print("interrupted", clew.solve("S.E").cost)
"""
    assert python(WHILE_LOADING + code, CLEW_COMPILE="always") == "interrupted 2"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_fork_while_another_thread_loads_numba():
    code = """
loading = threading.Event()
disturb = loading.set
threading.Thread(target=clew.solve, args=["S.E"]).start()
loading.wait()
child = os.fork()
if not child:
    signal.alarm(120)
    os._exit(clew.solve("S..E").cost)
print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
"""
    assert python(WHILE_LOADING + code, CLEW_COMPILE="always", PYTHONWARNINGS="ignore") == "3"


def test_reused_memory_never_leaks_between_searches(engine):
    """Enough searches to run out of stamps, on mazes of different sizes and number types."""
    big, small = clew.Grid(np.zeros((9, 7)), diagonal="cut", diagonal_cost=1.5), clew.parse("S.E")
    for gap in 0, 125, 126, 127, 128, 300:
        assert clew.solve(big).cost == 11
        assert all(clew.solve(small).cost == 2 for _ in range(gap))


def test_threads_share_a_maze(engine):
    costs = np.random.default_rng(1).integers(1, 9, (12, 17))
    goals = [divmod(cell, 17) for cell in range(0, costs.size, 3)]
    expected = [clew.solve(clew.Grid(costs=costs), (5, 5), goal) for goal in goals]
    maze = clew.Grid(costs=costs)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda goal: clew.solve(maze, (5, 5), goal), goals)) == expected


def test_a_long_corridor_needs_no_recursion():
    walls = np.zeros((601, 500), bool)
    walls[1::4, :-1] = walls[3::4, 1:] = True
    for algorithm in "auto", "astar", "dfs", "greedy":
        assert clew.solve(clew.Grid(walls), algorithm=algorithm).steps == 301 * 499 + 600


@pytest.mark.parametrize("diagonal", ["never", "clear"])
def test_astar_heads_straight_across_an_open_board(diagonal):
    route = clew.solve(clew.Grid(np.zeros((150, 210)), diagonal=diagonal), (140, 3), (9, 200))
    assert (route.algorithm, route.expanded) == ("astar", route.steps + 1)


@pytest.mark.parametrize("in_helper", [False, True])
def test_the_command_line_does_not_wait_for_a_compile_to_end(in_helper):
    script = f"""
import signal, threading
from clew import cli
from clew.engine.shield import undisturbed

def compiling(arguments):
    with undisturbed():
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        threading.Event().wait(20)
        print("finished")

def in_helper(arguments):
    (helper := threading.Thread(target=compiling, args=[arguments])).start()
    while helper.is_alive():
        helper.join(0.05)

cli.run = in_helper if {in_helper} else compiling
cli.main()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "clew: Interrupted.\n")
