"""The same table gives the same rows here and from the command, which JOSTLE_COMMAND names."""

import io
import os
import subprocess

import numpy as np
import pandas as pd
import pytest

import jostle

COMMAND = os.environ.get("JOSTLE_COMMAND")
pytestmark = pytest.mark.skipif(not COMMAND, reason="JOSTLE_COMMAND is not set")


@pytest.fixture
def table():
    """Random walks in centimeters, with some rows lost."""
    random = np.random.default_rng(4)
    people, frames = 40, 100
    paths = random.uniform(-300, 300, (people, 1, 2))
    paths = paths + random.normal(0, 5, (people, frames, 2)).cumsum(axis=1)
    rows = pd.MultiIndex.from_product([range(people), range(frames)], names=["id", "frame"])
    table = pd.DataFrame(paths.reshape(-1, 2), rows, ["x_cm", "y_cm"]).reset_index()
    return table.sample(frac=0.98, random_state=5)


def expect_as_printed(found, table, *arguments):
    command = [COMMAND, *arguments, "--fps", "10", "-"]
    run = subprocess.run(
        command, input=table.to_csv(index=False), capture_output=True, text=True, check=True
    )
    assert len(found) > 20
    pd.testing.assert_frame_equal(found, pd.read_csv(io.StringIO(run.stdout)), rtol=0, atol=1e-9)


def test_contacts(table):
    expect_as_printed(jostle.contacts(table, 0.2, fps=10), table, "contacts", "--radius", "0.2")


def test_crossings(table):
    found = jostle.crossings(table, [(0, -3, 0, 3), (3, 1, -3, 0)], fps=10)
    expect_as_printed(found, table, "crossings", "--gate", "0,-3,0,3", "--gate", "3,1,-3,0")
