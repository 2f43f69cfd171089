"""The half of `World` that asks and changes nothing."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _arrays, _core
from ._arrays import ALL_LAYERS, NO_BODY
from ._records import HIT, OBSTACLE, Lists, RayHit
from ._shape import Shape

_MOST_NEIGHBORS = 2**31 - 1


def _lists(packed: tuple[NDArray[np.uint8], NDArray[np.uint8]], dtype: DTypeLike) -> Lists[Any]:
    return Lists(packed[0].view(np.int64), packed[1].view(dtype))


def _only_hit(hits: NDArray[np.void]) -> RayHit | None:
    body, fraction, point, normal = hits[0].item()
    return None if body == NO_BODY else RayHit(body, fraction, point, normal)


class Queries:
    """Queries see the world as the last step left it: after adding bodies, `step(0)` first.

    `mask` chooses bodies by layer. Rays and shapes skip the body `ignore`, and skip triggers unless
    `triggers` is true.
    """

    _native: _core.World

    def neighbors(self, radius: float, *, mask: int = ALL_LAYERS) -> Lists[np.uint32]:
        """For each slot, the other bodies whose centers are within `radius` of its own.

        Fixed bodies and triggers have no neighbors and are nobody's.
        """
        return _lists(self._native.neighbors(radius, _arrays.mask(mask)), np.uint32)

    def neighbors_at(
        self, points: ArrayLike, radius: float, *, mask: int = ALL_LAYERS
    ) -> Lists[np.uint32]:
        """`neighbors` for each of the points."""
        centers = _arrays.points("points", points)
        return _lists(self._native.neighbors_at(centers, radius, _arrays.mask(mask)), np.uint32)

    def nearest(self, k: int, radius: float, *, mask: int = ALL_LAYERS) -> Lists[np.uint32]:
        """For each slot, its first `k` neighbors, nearest first. `radius` may be infinite."""
        k = _arrays.whole("k", k, _MOST_NEIGHBORS)
        return _lists(self._native.nearest(k, radius, _arrays.mask(mask)), np.uint32)

    def nearest_at(
        self, points: ArrayLike, k: int, radius: float, *, mask: int = ALL_LAYERS
    ) -> Lists[np.uint32]:
        """`nearest` for each of the points."""
        centers, k = _arrays.points("points", points), _arrays.whole("k", k, _MOST_NEIGHBORS)
        return _lists(self._native.nearest_at(centers, k, radius, _arrays.mask(mask)), np.uint32)

    def obstacles(self, distance: float, *, mask: int = ALL_LAYERS) -> Lists[np.void]:
        """For each slot, the fixed bodies within `distance` of its center.

        The values have the fields `index`, `distance` and `point`, the closest one.
        """
        return _lists(self._native.obstacles(distance, _arrays.mask(mask)), OBSTACLE)

    def raycast(
        self,
        start: ArrayLike,
        end: ArrayLike,
        *,
        ignore: int | None = None,
        mask: int = ALL_LAYERS,
        triggers: bool = False,
    ) -> RayHit | None:
        """The first body on the way, if any. A ray that starts inside one hits it at 0."""
        way = _arrays.point("start", start), _arrays.point("end", end)
        return _only_hit(self.raycast_all(*way, ignore=ignore, mask=mask, triggers=triggers))

    def raycast_all(
        self,
        starts: ArrayLike,
        ends: ArrayLike,
        *,
        ignore: ArrayLike | None = None,
        mask: int = ALL_LAYERS,
        triggers: bool = False,
    ) -> NDArray[np.void]:
        """`raycast` in parallel, as a record for each ray with the fields of `RayHit`.

        A miss has body -1 and NaN elsewhere. `starts`, `ends` and `ignore` each have a row for each
        ray, or one value for all.
        """
        rays = _rays(starts, ends, ignore)
        return self._native.raycast_all(*rays, _arrays.mask(mask), bool(triggers)).view(HIT)

    def line_of_sight_all(
        self,
        starts: ArrayLike,
        ends: ArrayLike,
        *,
        ignore: ArrayLike | None = None,
        mask: int = ALL_LAYERS,
        triggers: bool = False,
    ) -> NDArray[np.bool_]:
        """For each ray, as in `raycast_all`, whether it would hit nothing."""
        rays = _rays(starts, ends, ignore)
        clear = self._native.line_of_sight_all(*rays, _arrays.mask(mask), bool(triggers))
        return clear.view(np.bool_)

    def shape_cast(
        self,
        shape: Shape,
        start: ArrayLike,
        end: ArrayLike,
        *,
        ignore: int | None = None,
        mask: int = ALL_LAYERS,
        triggers: bool = False,
    ) -> RayHit | None:
        """`raycast` for a shape whose center goes from `start` to `end`."""
        start, end = _arrays.point("start", start), _arrays.point("end", end)
        hits = self._native.shape_cast(shape._native, start, end, *_filter(ignore, mask, triggers))
        return _only_hit(hits.view(HIT))

    def overlapping(
        self,
        shape: Shape,
        position: ArrayLike,
        *,
        ignore: int | None = None,
        mask: int = ALL_LAYERS,
        triggers: bool = False,
    ) -> NDArray[np.uint32]:
        """The bodies that the shape touches, in order of index."""
        center = _arrays.point("position", position)
        found = self._native.overlapping(shape._native, center, *_filter(ignore, mask, triggers))
        return found.view(np.uint32)


def _filter(ignore: int | None, mask: int, triggers: bool) -> tuple[int, int, bool]:
    return _arrays.index("ignore", ignore), _arrays.mask(mask), bool(triggers)


def _rays(
    starts: ArrayLike, ends: ArrayLike, ignore: ArrayLike | None
) -> tuple[_arrays.Floats, _arrays.Floats, NDArray[np.int64]]:
    starts, ends = _arrays.segments(starts, ends)
    ignore = _arrays.indices("ignore", NO_BODY if ignore is None else ignore, len(starts))
    return starts, ends, ignore
