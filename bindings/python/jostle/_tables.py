"""`jostle contacts` and `jostle crossings` for a table in memory.

pandas is optional, so it is imported only when one of them is called.
"""

from __future__ import annotations

import threading
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays
from ._errors import InvalidInput

if TYPE_CHECKING:
    from pandas import DataFrame

Unit = Literal["m", "cm", "mm"]

_PAIR = [("a", "i8"), ("b", "i8"), ("begin", "f8"), ("end", "f8"), ("min_distance", "f8")]
_ENCOUNTER = np.dtype([*_PAIR, ("began_by", "i4"), ("ended_by", "i4")])
_PASSAGE = np.dtype(
    [("id", "i8"), ("gate", "i8"), ("time", "f8"), ("frame", "i8"), ("direction", "i8")]
)


def contacts(
    table: Any,
    radius: float | None = None,
    *,
    min_duration: float = 0.0,
    fps: float | None = None,
    unit: Unit | None = None,
    columns: Mapping[str, Any] | None = None,
    up: Literal["y", "z"] = "z",
    heights: bool | None = None,
    max_gap: float | None = None,
) -> DataFrame:
    """Who touched whom and when, exact for straight motion between samples.

    Args:
        table: A DataFrame or a PedPy TrajectoryData with an id, a frame or time, x and y.
        radius: Everyone's, in meters. Without it, the table needs a radius column.
        min_duration: Shorter contacts are left out, in seconds.
        fps: The frame rate, for a table of frames. PedPy states its own.
        unit: Of the lengths in the table. By default that in the column names, or meters.
        columns: The column for a role, where its name does not say so, as in {"id": "who"}. The
            roles are id, frame, time, x, y, z, radius and active. None leaves one unused.
        up: With "y", as in Unity, the ground is (x, z).
        heights: Whether to use them. By default only if they span more than 2.5 m.
        max_gap: A longer time between samples is an absence. By default 1.5 median intervals.

    Returns:
        A row for each unbroken contact in order of time, in seconds and meters: a, b, begin, end,
        min_distance, began_by and ended_by. Its `attrs` count the people, the missing positions,
        the duplicate rows and the gaps, and say whether heights were used.
    """
    from ._recording import Recording

    wants_radii = radius is None
    recording = Recording(table, wants_radii, fps, unit, columns, up, heights, max_gap)
    on_main_thread = threading.current_thread() is threading.main_thread()
    found = recording.tracks.contacts(radius, min_duration, on_main_thread).view(_ENCOUNTER)
    result = recording.data_frame(found, id_fields=("a", "b"))
    result["began_by"] = np.where(found["began_by"], "appearance", "approach")
    result["ended_by"] = np.where(found["ended_by"], "disappearance", "separation")
    return result


def crossings(
    table: Any,
    gates: ArrayLike,
    *,
    first: bool = False,
    fps: float | None = None,
    unit: Unit | None = None,
    columns: Mapping[str, Any] | None = None,
    up: Literal["y", "z"] = "z",
    heights: bool | None = None,
    max_gap: float | None = None,
) -> DataFrame:
    """When each center crossed each gate. The table and its options are as for `contacts`.

    Args:
        gates: (x1, y1, x2, y2) or ((x1, y1), (x2, y2)) in meters, or a list of them.
        first: Keeps only each person's first crossing of each gate.

    Returns:
        A row for each crossing in order of time: id, gate counted from 1, time, the first frame
        past the line, and direction, which is 1 toward the left of post 1 -> post 2, else -1.
    """
    from ._recording import Recording

    posts = _arrays.numbers("gates", gates)
    if posts.shape[-1:] != (4,) and posts.shape[-2:] != (2, 2):
        raise InvalidInput(f"gates has shape {posts.shape}, but each must be (x1, y1, x2, y2)")
    posts = posts.astype(np.float64).reshape(-1, 4)
    recording = Recording(table, False, fps, unit, columns, up, heights, max_gap)
    found = recording.tracks.crossings(posts[:, :2], posts[:, 2:], bool(first)).view(_PASSAGE)
    found["gate"] += 1
    return recording.data_frame(found, id_fields=("id",))
