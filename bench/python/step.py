"""Times a step of `crowd` from Python, in turns with the same step in C++ and with SciPy.

The exit status is 1 if they disagree. A missed target is only printed.
"""

import argparse
import subprocess
import sys
from collections import defaultdict
from statistics import median
from time import perf_counter

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import cKDTree

import jostle

# The world's buffers and the allocator have settled by then.
WARM_UP_STEPS = 5
# SciPy is slow and steady, so it takes only every so many turns.
STEPS_PER_SCIPY_TURN = 10


class Native:
    """The process that steps in C++; native_step.cpp describes what it says."""

    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin is not None
        assert process.stdout is not None
        self._requests, self._answers = process.stdin, process.stdout

    def read(self, count: int) -> NDArray[np.float64]:
        return np.frombuffer(self._answers.read(8 * count), count=count)

    def step(self) -> NDArray[np.float64]:
        self._requests.write(b".")
        self._requests.flush()
        return self.read(3)


def scipy_step(
    positions: NDArray[np.float64], radii: NDArray[np.float64]
) -> tuple[float, NDArray[np.intp]]:
    """The seconds for a flat tree with its fastest options, and then, untimed, who touches."""
    flat, reach = positions[:, :2].copy(), 2 * radii.max()
    start = perf_counter()
    tree = cKDTree(flat, balanced_tree=False, compact_nodes=False)
    pairs = tree.query_pairs(reach, output_type="ndarray")
    seconds = perf_counter() - start
    a, b = pairs.T
    return seconds, pairs[((flat[a] - flat[b]) ** 2).sum(axis=1) <= (radii[a] + radii[b]) ** 2]


def in_order(pairs: NDArray[np.integer]) -> NDArray[np.integer]:
    return pairs[np.lexsort(pairs.T)]


def measure(native: Native, bodies: int, threads: int, steps: int) -> dict[str, list[float]]:
    dt = float(native.read(1)[0])
    scene = native.read(7 * bodies).reshape(bodies, 7)
    centers, velocities, radii = scene[:, :3].copy(), scene[:, 3:6].copy(), scene[:, 6].copy()
    world = jostle.World(threads)
    world.add_spheres(centers, radii)

    seconds = defaultdict(list)
    for turn in range(-WARM_UP_STEPS, steps):
        native_seconds, *native_counts = native.step()
        positions = centers + velocities * ((turn + WARM_UP_STEPS + 1) * dt)
        start = perf_counter()
        world.move_all(positions)
        world.step(dt)
        stepped = perf_counter()
        counts = [len(world.contacts), len(world.events)]
        end = perf_counter()
        if counts != native_counts:
            sys.exit(f"contacts and events: Python has {counts}, but C++ has {native_counts}")
        if turn < 0:
            continue
        seconds["C++"].append(native_seconds)
        seconds["Python"].append(stepped - start)
        seconds["Python, with contacts and events"].append(end - start)
        if turn % STEPS_PER_SCIPY_TURN == 0:
            scipy_seconds, pairs = scipy_step(positions, radii)
            seconds["cKDTree"].append(scipy_seconds)
            if not np.array_equal(in_order(pairs), in_order(world.contacts)):
                sys.exit(f"SciPy's {len(pairs)} pairs are not jostle's {counts[0]}")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("native_step", help="the built jostle_native_step")
    parser.add_argument("--bodies", type=int, default=1_000_000)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--steps", type=int, default=50)
    options = parser.parse_args()
    if min(options.bodies, options.steps) < 1:
        parser.error("--bodies and --steps must be at least 1")

    command = [options.native_step, str(options.bodies), str(options.threads)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        seconds = measure(Native(process), options.bodies, options.threads, options.steps)
    times = {name: median(turns) for name, turns in seconds.items()}
    print(f"{'median step':32} {'ms':>8} {'x C++':>8} {'speed, x cKDTree':>18}")
    for name, time in times.items():
        ratios = f"{time / times['C++']:8.2f} {times['cKDTree'] / time:18.1f}"
        print(f"{name:32} {1000 * time:8.1f} {ratios}")
    print(f"{'target for Python':41} {'<= 1.2':>8} {'>= 15':>18}\nAll found the same pairs.")


if __name__ == "__main__":
    main()
