import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np

import jostle

BODIES = 20_000


def scattered(seed):
    return np.random.default_rng(seed).uniform(0, 100, (BODIES, 2))


def test_other_threads_run_during_a_step():
    world = jostle.World(threads=1)
    world.add_spheres(scattered(0), 0.25)
    go, ran = threading.Event(), threading.Event()
    other = threading.Thread(target=lambda: (go.wait(), ran.set()))
    other.start()
    interval = sys.getswitchinterval()
    # The interpreter now never takes the GIL from this thread, so only step can hand it over.
    sys.setswitchinterval(1000)
    try:
        go.set()
        steps = 0
        while not ran.is_set() and steps < 10_000:
            world.step(0)
            steps += 1
        ran_meanwhile = ran.is_set()
    finally:
        sys.setswitchinterval(interval)
        other.join()
    assert ran_meanwhile


def test_threads_that_share_a_world_see_only_whole_steps():
    scenes = [scattered(seed) for seed in range(3)]
    world = jostle.World()
    world.add_spheres(scenes[0], 0.25)

    def as_key(pairs):
        return np.sort(pairs[:, 0].astype(np.int64) * BODIES + pairs[:, 1]).tobytes()

    def show(scene):
        world.teleport_all(scene)
        world.step(1)
        return as_key(world.contacts)

    def read(_):
        assert len(world.copy().neighbors(1)) == len(world.neighbors(1)) == BODIES
        return as_key(world.contacts)

    expected = {show(scene) for scene in scenes}
    with ThreadPoolExecutor(4) as pool:
        jobs = [pool.submit(job, scene) for scene in scenes * 10 for job in (show, read)]
    assert {job.result() for job in jobs} <= expected
    assert world.time == 33


def test_threads_can_add_to_one_world():
    world = jostle.World()

    def grow(seed):
        added = world.add_spheres(scattered(seed)[:500], 0.1)
        world.step(0)
        return added

    with ThreadPoolExecutor(4) as pool:
        added = np.concatenate(list(pool.map(grow, range(40))))
    np.testing.assert_array_equal(np.sort(added), np.arange(40 * 500))


def test_python_exits_cleanly_while_a_daemon_thread_steps():
    script = """
import threading, time, jostle
world = jostle.World()
world.add_spheres([(i, 0) for i in range(100)], 0.5)
def spin():
    while True:
        world.step(1)
threading.Thread(target=spin, daemon=True).start()
while world.time < 10:
    time.sleep(0.001)
class Slow:
    def __del__(self, sleep=time.sleep):
        sleep(0.1)  # Gives the thread its turn once the interpreter is exiting.
slow = Slow()
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert (run.returncode, run.stderr) == (0, b"")
