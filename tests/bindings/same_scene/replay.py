"""replay.py SCENE RESULTS: the Python twin of reference.cpp."""

import sys

import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured

import jostle


def main(scene, results):
    def take(count):
        return np.fromfile(scene, count=count)

    def put(*arrays):
        for array in arrays:
            flat = structured_to_unstructured(array, float) if array.dtype.names else array
            flat.astype(float).tofile(results)

    bodies, frames, dt = take(3)
    world = jostle.World()
    for body in take(16 * int(bodies)).reshape(-1, 16):
        is_box, radius, size, turn, position, traits = np.split(body, [1, 2, 5, 9, 12])
        traits = dict(zip(("fixed", "trigger", "layers", "mask"), traits.astype(int), strict=True))
        if is_box[0]:
            world.add_boxes([position], size, turn, **traits)
        else:
            world.add_spheres([position], radius, **traits)
    start, end = take(3), take(3)
    world.add_walls(start, end, *take(2))
    world.add_gate(start, end)

    for _ in range(int(frames)):
        world.remove(take(1).astype(int))
        points = take(3 * world.slot_count).reshape(-1, 3)
        world.move_all(points)
        world.step(dt)
        put(world.events, world.crossings, world.contacts, world.contact_details, world.touching)

    for lists in (
        world.neighbors(1),
        world.nearest(3, 2),
        world.neighbors_at(points, 1),
        world.nearest_at(points, 3, 2),
        world.obstacles(1),
    ):
        put(lists.offsets, lists.values)
    hits = world.raycast_all((-1, -1, -1), points)
    put(hits[hits["body"] >= 0])


if __name__ == "__main__":
    with open(sys.argv[1], "rb") as scene_file, open(sys.argv[2], "wb") as results_file:
        main(scene_file, results_file)
