"""jostle.contacts and jostle.crossings. test_command.py compares them with the command."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import jostle

GATE = (1.5, -1, 1.5, 1)


@pytest.fixture
def table():
    """At 2 frames a second, person 7 walks along x at 2 m/s through person 3, who is at x = 2."""
    frames = np.arange(5)
    walker = pd.DataFrame({"id": 7, "frame": frames, "x": frames * 1.0, "y": 0.0})
    return pd.concat([walker, walker.assign(id=3, x=2.0)], ignore_index=True)


def test_contacts_have_the_command_s_columns(table):
    found = jostle.contacts(table, radius=0.25, fps=2)
    assert found.to_dict("records") == [
        {
            "a": 3,
            "b": 7,
            "begin": 0.75,
            "end": 1.25,
            "min_distance": 0,
            "began_by": "approach",
            "ended_by": "separation",
        }
    ]
    assert jostle.contacts(table, 0.25, fps=2, min_duration=0.6).empty


def test_crossings_have_the_command_s_columns(table):
    table.loc[4, "x"] = 0
    found = jostle.crossings(table, [GATE, (0.5, 1, 0.5, -1)], fps=2, first=True)
    assert found.to_dict("list") == {
        "id": [7, 7],
        "gate": [2, 1],
        "time": [0.25, 0.75],
        "frame": [1, 2],
        "direction": [1, -1],
    }
    assert jostle.crossings(table, np.reshape(GATE, (2, 2)), fps=2)["direction"].tolist() == [-1, 1]


def in_seconds(table):
    return table.assign(frame=table.frame / 2)


def in_centimeters(table):
    return table.assign(x=table.x * 100)


VARIANTS = {
    "shuffled": (lambda t: t.sample(frac=1, random_state=1), {"fps": 2}),
    "doubled rows": (lambda t: pd.concat([t, t]), {"fps": 2}),
    "indexed": (lambda t: t.set_index(["id", "frame"]), {"fps": 2}),
    "nullable": (lambda t: t.convert_dtypes(), {"fps": 2}),
    "usual names": (lambda t: t.set_axis(["pedID", "FR", "POS_X", "POS_Y"], axis=1), {"fps": 2}),
    "unusual names": (
        lambda t: t.set_axis([0, 1, "y", "x"], axis=1),
        {"fps": 2, "columns": {"id": 0, "frame": 1, "x": "y", "y": "x"}},
    ),
    "two claims": (lambda t: t.assign(pos_x=9), {"fps": 2, "columns": {"x": "x"}}),
    "seconds": (lambda t: in_seconds(t).rename(columns={"frame": "t"}), {}),
    "milliseconds": (lambda t: t.assign(time_ms=t.frame * 500), {}),
    "durations": (lambda t: t.assign(time=pd.to_timedelta(t.frame / 2, "s")), {}),
    "frames over times": (lambda t: t.assign(time=0), {"fps": 2}),
    "unit given": (in_centimeters, {"fps": 2, "unit": "cm"}),
    "unit named": (lambda t: in_centimeters(t).rename(columns={"x": "x [cm]"}), {"fps": 2}),
    "y up": (lambda t: t.assign(z=0.0, y=t.id / 4), {"fps": 2, "up": "y"}),
    "heights ignored": (lambda t: t.assign(z=t.id), {"fps": 2, "heights": False}),
    "unused radii": (lambda t: t.assign(radius=-1), {"fps": 2}),
    "pedpy": (lambda t: SimpleNamespace(data=t.assign(point=object()), frame_rate=2.0), {}),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_ordinary_variants_give_the_same_contact(table, variant):
    change, options = VARIANTS[variant]
    found = jostle.contacts(change(table), 0.25, **options)
    assert found[["a", "b", "begin", "end"]].to_numpy().tolist() == [[3, 7, 0.75, 1.25]]


@pytest.mark.parametrize("dtype", [str, float, "category", np.uint8])
def test_ids_come_back_as_they_were_given(table, dtype):
    table["id"] = table["id"].astype(dtype)
    found = jostle.contacts(table, 0.25, fps=2)
    assert (found.a[0], found.b[0]) == (table.id[5], table.id[0])
    assert found.a.dtype == table.id.dtype


def test_a_radius_column_and_heights_are_used(table):
    assert jostle.contacts(table.assign(radius=0.5), fps=2).begin.tolist() == [0.5]
    assert jostle.contacts(table.assign(z=table.id / 4), 0.25, fps=2, heights=True).empty


def test_absences_end_contacts_and_are_counted(table):
    inactive = jostle.contacts(table.assign(active=table.index != 8), 0.25, fps=2)
    table.loc[8, "x"] = np.nan
    missing = jostle.contacts(table, 0.25, fps=2)
    for found in (inactive, missing):
        assert found[["end", "ended_by"]].to_numpy().tolist() == [[1, "disappearance"]]
    assert (missing.attrs["missing"], missing.attrs["gaps"], missing.attrs["people"]) == (1, 1, 2)
    assert jostle.contacts(table, 0.25, fps=2, max_gap=1).end.tolist() == [1.25]


def test_footsteps_are_followed_to_their_ends():
    names = ["id", "simTime", "endTime", "startX", "startY", "endX", "endY"]
    steps = pd.DataFrame([(1, 0, 1, 0, 0, 1, 0), (1, 1, 9, 1, 0, 2, 0)], columns=names)
    assert jostle.crossings(steps, GATE).time.tolist() == [5]


def test_an_empty_table_gives_empty_results(table):
    assert jostle.contacts(table[:0], 0.25, fps=2).shape == (0, 7)
    assert jostle.crossings(table[:0], GATE, fps=2).shape == (0, 5)


def test_doubts_become_warnings(table):
    with pytest.warns(UserWarning, match="unit='cm'"):
        jostle.contacts(in_centimeters(table), 0.25, fps=2)
    with pytest.warns(UserWarning, match="fps is not used"):
        jostle.contacts(table.rename(columns={"frame": "time"}), 0.25, fps=2)


def with_cell(column, value):
    return lambda t: t.assign(**{column: t[column].astype(object).where(t.index != 6, value)})


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (pd.DataFrame.copy, {"fps": None}, "give it with fps=F"),
        (pd.DataFrame.copy, {"radius": None}, "needs a radius"),
        (pd.DataFrame.copy, {"max_gap": -1}, "max_gap=-1"),
        (pd.DataFrame.copy, {"unit": "ft"}, "unit is 'ft'"),
        (pd.DataFrame.copy, {"columns": {"who": "id"}}, "the key 'who'"),
        (pd.DataFrame.copy, {"columns": {"id": "who"}}, "one column named 'who'"),
        (with_cell("x", np.inf), {}, "row 6: x is inf"),
        (with_cell("x", "far"), {}, "row 6: x is 'far'"),
        (with_cell("id", None), {}, "row 6: the id is missing"),
        (with_cell("id", 7), {}, "row 6: person .7. has two positions"),
        (lambda t: t.drop(columns="id"), {}, "named like the id"),
        (lambda t: t.assign(pos_x=9), {}, "could both be the x; say which"),
        (lambda t: t.rename(columns={"y": "z"}), {}, "add up='y'"),
        (lambda t: t.rename(columns={"x": "x_px"}), {}, "the unit of x is 'px'"),
        (lambda t: t.assign(time=pd.Timestamp(0)), {"fps": None}, "holds dates"),
    ],
)
def test_a_bad_table_is_refused_with_the_cause(table, change, options, message):
    with pytest.raises(ValueError, match=message):
        jostle.contacts(change(table), **({"radius": 0.25, "fps": 2} | options))


def test_bad_gates_are_refused_with_the_cause(table):
    with pytest.raises(ValueError, match=r"gates: row 1: .*must differ"):
        jostle.crossings(table, [GATE, (1, 1, 1, 1)], fps=2)
    with pytest.raises(ValueError, match=r"shape \(3,\)"):
        jostle.crossings(table, (1, 2, 3), fps=2)
