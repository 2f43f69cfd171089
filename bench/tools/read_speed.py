#!/usr/bin/env python3
"""Times the jostle command on large files, beside awk summing one column of the same file."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

# The benchmark crowd: two walkers a square meter, in straight lines, sampled at about 25 Hz.
WALKERS = """BEGIN {
  srand(1); side = sqrt(people / 2)
  for (p = 0; p < people; p++) {
    x[p] = rand() * side; y[p] = rand() * side; phase[p] = rand() / 25
    pace = 1 + 0.7 * rand(); heading = 6.2832 * rand()
    u[p] = pace * cos(heading) / 25; v[p] = pace * sin(heading) / 25
  }
}
function fold(w) {  # Turns back at the edge, so that the density stays.
  w = (w < 0 ? -w : w) % (2 * side)
  return w > side ? 2 * side - w : w
}
function X(p, f) { return fold(x[p] + u[p] * f) }
function Y(p, f) { return fold(y[p] + v[p] * f) }
"""
BY_PERSON = r"""BEGIN {
  print "# framerate: 25 fps\n# id frame x/m y/m z/m"
  for (p = 0; p < people; p++) for (f = 0; f < frames; f++)
    printf "%d\t%d\t%.4f\t%.4f\t1.76\n", p, f, X(p, f), Y(p, f)
}"""
BY_FRAME = r"""BEGIN {
  print "time,id,x,y"
  for (f = 0; f < frames; f++) for (p = 0; p < people; p++)
    printf "%.2f,%d,%.4f,%.4f\n", f / 25, p, X(p, f), Y(p, f)
}"""
OWN_TIMES = r"""BEGIN {
  print "time,id,x,y"
  for (f = 0; f < frames; f++) for (p = 0; p < people; p++)
    printf "%.6f,%d,%.4f,%.4f\n", f / 25 + phase[p], p, X(p, f), Y(p, f)
}"""


@dataclass(frozen=True)
class Case:
    name: str
    writer: str
    separator: str
    people: int


CASES = (
    Case("text-by-person", BY_PERSON, "\t", 10_000),
    Case("csv-by-frame", BY_FRAME, ",", 100_000),
    Case("csv-100-people", BY_FRAME, ",", 100),
    Case("csv-1m-people", BY_FRAME, ",", 1_000_000),
    Case("csv-own-times", OWN_TIMES, ",", 10_000),
)


def write_file(case: Case, rows: int, path: Path) -> None:
    sizes = ["-v", f"people={case.people}", "-v", f"frames={max(rows // case.people, 2)}"]
    with path.open("wb") as out:
        subprocess.run(["awk", *sizes, WALKERS + case.writer], stdout=out, check=True)


def measure(command: list[str]) -> tuple[float, float]:
    """Wall-clock seconds and peak resident MiB."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    log = process.communicate()[1]
    if status != 0:
        sys.exit(f"{' '.join(command)} failed:\n{log.decode()}")
    return seconds, usage.ru_maxrss / 1024


def report(case: Case, path: Path, jostle: str, repeats: int) -> None:
    commands = {
        "awk": ["awk", "-F", case.separator, "{ sum += $3 } END { print sum }", str(path)],
        "contacts": [jostle, "contacts", str(path), "--radius", "0.2"],
        "crossings": [jostle, "crossings", str(path), "--gate", "20,0,20,70"],
    }
    rounds = [{name: measure(words) for name, words in commands.items()} for _ in range(repeats)]
    best = {name: min(one[name] for one in rounds) for name in commands}
    for name, (seconds, mebibytes) in best.items():
        ratio = seconds / best["awk"][0]
        print(f"{case.name:15} {name:10} {seconds:6.2f} s {ratio:5.2f}x awk {mebibytes:5.0f} MiB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jostle", help="the command, such as build/bin/jostle")
    parser.add_argument("--rows", type=int, default=10_000_000)
    parser.add_argument("--repeats", type=int, default=3, help="the best is reported")
    parser.add_argument("--case", choices=[case.name for case in CASES], help="only this one")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep and reuse the files")
    arguments = parser.parse_args()
    for case in CASES:
        if arguments.case not in (None, case.name):
            continue
        with tempfile.TemporaryDirectory() as scratch:
            path = (arguments.keep or Path(scratch)) / f"{case.name}-{arguments.rows}.txt"
            if not path.exists():
                write_file(case, arguments.rows, path)
            report(case, path, arguments.jostle, arguments.repeats)


if __name__ == "__main__":
    main()
