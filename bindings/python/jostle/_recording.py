"""Hands a data frame to the code behind the jostle command, and makes one of its results."""

import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import _arrays, _columns, _core
from ._arrays import Floats
from ._errors import InvalidInput

# The command's kinds of row.
_SAMPLE, _FOOTSTEP, _ABSENT = range(3)


class Recording:
    """A table's checked tracks, and its ids as the caller wrote them."""

    def __init__(
        self,
        table: Any,
        wants_radii: bool,
        fps: float | None,
        unit: str | None,
        given_columns: Mapping[str, Any] | None,
        up: _arrays.Axis,
        heights: bool | None,
        max_gap: float | None,
    ) -> None:
        if unit is not None and _core.units_per_meter(unit) is None:
            raise InvalidInput(f"unit is {unit!r}, but must be 'm', 'cm' or 'mm'")
        is_pedpy = not isinstance(table, pd.DataFrame) and hasattr(table, "frame_rate")
        if is_pedpy:
            table, fps = table.data, table.frame_rate if fps is None else fps
        given = {**(given_columns or {}), **({} if wants_radii else {"radius": None})}
        columns = _columns.find(_flat(table), given)
        if fps is not None and "frame" in columns and "end time" not in columns:
            columns.pop("time", None)
        _require_path(columns, up)
        if fps is not None and "time" in columns:
            warnings.warn("fps is not used, as the rows have their times", stacklevel=3)

        codes, self._ids = pd.factorize(columns["id"])
        if (codes < 0).any():
            raise InvalidInput(f"row {np.argmax(codes < 0)}: the id is missing")
        values, in_meters = _columns.read(columns, convert_lengths=unit is None)
        lines, rows = _rows(values)
        self.tracks = _core.build_tracks(
            [str(name) for name in self._ids],
            codes.astype(np.int64)[lines],
            lines,
            rows,
            "time" not in columns,
            in_meters or is_pedpy,
            fps,
            unit or "",
            _arrays.axis(up),
            None if heights is None else bool(heights),
            max_gap,
        )
        for warning in self.tracks.warnings():
            warnings.warn(warning, stacklevel=3)

    def data_frame(self, records: NDArray[np.void], id_fields: tuple[str, ...]) -> pd.DataFrame:
        result = pd.DataFrame(records)
        for field in id_fields:
            result[field] = self._ids.take(records[field])
        result.attrs.update(self.tracks.summary().items())
        return result


def _flat(table: Any) -> pd.DataFrame:
    """The named levels of the index count as columns."""
    if not isinstance(table, pd.DataFrame):
        raise TypeError(
            f"the table is a {type(table).__name__}, not a DataFrame or a PedPy TrajectoryData"
        )
    levels = [name for name in table.index.names if name is not None and name not in table]
    return table.reset_index(levels) if levels else table


def _require_path(columns: _columns.Columns, up: str) -> None:
    if up == "z" and "y" not in columns and "z" in columns:
        raise InvalidInput("there is z but no y; if y is up, add up='y'")
    for roles in (["id"], ["frame", "time"], ["x"], ["z" if up == "y" else "y"]):
        if not columns.keys() & roles:
            raise InvalidInput(
                f"no column is named like the {' or '.join(roles)}; say which it is with "
                f"columns={{{roles[0]!r}: name}}"
            )


def _rows(values: dict[str, Floats]) -> tuple[NDArray[np.int64], Floats]:
    """Each row's place in the table, and the row as the native half reads it."""
    has_time, has_footsteps = "time" in values, "end time" in values
    kind = np.where(values.get("active", 1) == 0, _ABSENT, _FOOTSTEP if has_footsteps else _SAMPLE)
    fields = [
        values["time" if has_time else "frame"],
        values["x"],
        values.get("y", 0.0),
        values.get("z", 0.0),
        values.get("radius", np.nan),
        values.get("frame", np.nan) if has_time else np.nan,
        kind,
    ]
    rows = np.column_stack(np.broadcast_arrays(*fields))
    lines = np.arange(len(rows), dtype=np.int64)
    if not has_footsteps:
        return lines, rows

    backward = np.flatnonzero(values["end time"] < values["time"])
    if backward.size:
        raise InvalidInput(f"row {backward[0]}: the footstep ends before it starts")
    ends = rows.copy()
    ends[:, :3] = np.column_stack([values[role] for role in _columns.FOOTSTEP_ENDS])
    steps = lines[rows[:, -1] == _FOOTSTEP]
    return np.concatenate([lines, steps]), np.concatenate([rows, ends[steps]])
