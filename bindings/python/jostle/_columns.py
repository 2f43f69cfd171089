"""Which column of a data frame holds what, and its values in meters and seconds."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from . import _core
from ._arrays import Floats
from ._errors import InvalidInput

_ROLES = ("id", "frame", "time", "x", "y", "z", "radius", "active")
FOOTSTEP_ENDS = ("end time", "end x", "end y")
_LENGTHS = ("x", "y", "z", "radius", "end x", "end y")
_PER_SECOND = {"": 1, "s": 1, "sec": 1, "secs": 1, "seconds": 1, "ms": 1e3, "us": 1e6, "ns": 1e9}

Columns = dict[str, "pd.Series[Any]"]


def find(table: pd.DataFrame, given: Mapping[str, Any]) -> Columns:
    """By role. The given ones replace what the names suggest."""
    for role, name in given.items():
        if role not in _ROLES:
            raise InvalidInput(f"columns has the key {role!r}, but the roles are {_ROLES}")
        if name is not None and list(table.columns).count(name) != 1:
            raise InvalidInput(f"columns: the table must have one column named {name!r}")

    def is_open(name: Any) -> bool:
        return name not in given.values() and _core.read_column_name(str(name))[0] not in given

    try:
        places = _core.find_columns([str(name) if is_open(name) else "" for name in table.columns])
    except InvalidInput as error:
        raise InvalidInput(f"{error}; say which with columns={{role: name}}") from None
    found = {role: table.iloc[:, place] for role, place in places.items()}
    found |= {role: table[name] for role, name in given.items() if name is not None}
    if not found.keys() >= {"time", *FOOTSTEP_ENDS}:
        found = {role: column for role, column in found.items() if role not in FOOTSTEP_ENDS}
    return found


def _stated_unit(column: "pd.Series[Any]") -> str:
    return _core.read_column_name(str(column.name))[1]


def _numbers(column: "pd.Series[Any]") -> Floats:
    if column.dtype.kind in "mMc":
        raise InvalidInput(
            f"the column {column.name!r} has dtype {column.dtype}, but must hold real numbers"
        )
    numbers = pd.to_numeric(column, errors="coerce")
    unreadable = np.flatnonzero(numbers.isna().to_numpy() & column.notna().to_numpy())
    if unreadable.size:
        row = int(unreadable[0])
        raise InvalidInput(f"row {row}: {column.name} is {column.iloc[row]!r}, not a number")
    return numbers.to_numpy(np.float64, na_value=np.nan)


def _seconds(column: "pd.Series[Any]") -> Floats:
    if column.dtype.kind == "m":
        return _numbers(pd.to_timedelta(column) / pd.Timedelta(seconds=1))
    if column.dtype.kind == "M":
        raise InvalidInput(f"the column {column.name!r} holds dates; subtract the start from it")
    unit = _stated_unit(column)
    if unit not in _PER_SECOND:
        raise InvalidInput(f"the unit of {column.name!r} is {unit!r}, not s, ms, us or ns")
    return _numbers(column) / _PER_SECOND[unit]


def read(columns: Columns, convert_lengths: bool) -> tuple[dict[str, Floats], bool]:
    """The numbers of each role but the id, and whether names with units made the lengths meters."""
    values = {
        role: _seconds(column) if role.endswith("time") else _numbers(column)
        for role, column in columns.items()
        if role != "id"
    }
    units = {role: _stated_unit(columns[role]) for role in _LENGTHS if role in columns}
    first = next(filter(None, units.values()), None)
    if first is None or not convert_lengths:
        return values, False
    for role, unit in units.items():
        per_meter = _core.units_per_meter(unit or first)
        if per_meter is None:
            raise InvalidInput(
                f"the unit of {role} is {unit or first!r}, not m, cm or mm; convert the table, or "
                "say which it is with unit="
            )
        values[role] = values[role] / per_meter
    return values, True
