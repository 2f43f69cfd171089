// replay SCENE RESULTS: the C twin of reference.cpp.
#include "../c/check.h"

enum { capacity = 1 << 14 };

static FILE *scene, *results;

static double next(void) {
  double value = 0;
  CHECK(fread(&value, sizeof value, 1, scene) == 1);
  return value;
}

static JostleVec3 next_point(void) {
  const double x = next(), y = next(), z = next();
  return vec(x, y, z);
}

static void put(double value) { CHECK(fwrite(&value, sizeof value, 1, results) == 1); }
static void put_two(double first, double second) { put(first), put(second); }
static void put_point(JostleVec3 v) { put(v.x), put(v.y), put(v.z); }

static void add_bodies(JostleWorld* world, size_t count) {
  static JostleBodyDef defs[capacity];
  for (JostleBodyDef* def = defs; def < defs + count; ++def) {
    *def = (JostleBodyDef)JOSTLE_BODY_DEF_INIT;
    def->shape.kind = next() != 0 ? JOSTLE_BOX : JOSTLE_SPHERE;
    def->shape.radius = next();
    def->shape.size = next_point();
    const JostleVec3 axis = next_point();
    def->shape.orientation = (JostleQuat){axis.x, axis.y, axis.z, next()};
    def->position = next_point();
    def->fixed = next() != 0;
    def->trigger = next() != 0;
    def->layers = (uint64_t)next();
    def->mask = (uint64_t)next();
  }
  OK(jostle_add_all(world, defs, count, NULL));
}

static void add_wall_and_gate(JostleWorld* world) {
  JostleGateDef gate = JOSTLE_GATE_DEF_INIT;
  gate.from = next_point();
  gate.to = next_point();
  JostleBodyDef wall = JOSTLE_BODY_DEF_INIT;
  const double thickness = next(), height = next();
  OK(jostle_wall(gate.from, gate.to, thickness, height, JOSTLE_AXIS_Z, &wall));
  OK(jostle_add(world, &wall, NULL));
  OK(jostle_add_gate(world, &gate, NULL));
}

static void put_step(const JostleWorld* world) {
  static JostleEvent events[capacity];
  static JostleCrossing crossings[capacity];
  static JostleContact contacts[capacity];
  static JostleContactDetail details[capacity];
  static uint8_t touching[capacity];
  size_t count = 0;
  OK(jostle_events(world, events, sizeof *events, capacity, &count));
  for (const JostleEvent* e = events; e < events + count; ++e) {
    put_two(e->time, e->fraction), put_two(e->a.index, e->b.index);
    put_point(e->point), put_point(e->normal), put_two(e->kind, e->cause), put(e->trigger);
  }
  OK(jostle_crossings(world, crossings, sizeof *crossings, capacity, &count));
  for (const JostleCrossing* c = crossings; c < crossings + count; ++c) {
    put_two(c->time, c->fraction), put_two(c->gate.index, c->body.index);
    put_point(c->point), put((double)c->direction);
  }
  OK(jostle_contacts(world, contacts, capacity, &count));
  for (size_t i = 0; i < count; ++i) put_two(contacts[i].a, contacts[i].b);
  OK(jostle_contact_details(world, details, sizeof *details, capacity, &count));
  for (const JostleContactDetail* d = details; d < details + count; ++d) {
    put(d->depth), put_point(d->point), put_point(d->normal);
  }
  OK(jostle_touching(world, touching, capacity, &count));
  for (size_t i = 0; i < count; ++i) put(touching[i]);
}

static void put_offsets(const JostleLists* lists) {
  const uint64_t* offsets = NULL;
  size_t rows = 0;
  OK(jostle_lists_offsets(lists, &offsets, &rows));
  for (size_t i = 0; i <= rows; ++i) put((double)offsets[i]);
}

static void put_neighbors(JostleStatus query, const JostleLists* lists) {
  const uint32_t* indices = NULL;
  size_t count = 0;
  OK(query);
  OK(jostle_lists_indices(lists, &indices, &count));
  put_offsets(lists);
  for (size_t i = 0; i < count; ++i) put(indices[i]);
}

static void put_lists(const JostleWorld* world, const JostleVec3* points, size_t rows) {
  static JostleObstacle obstacles[capacity];
  const uint64_t all = JOSTLE_ALL_LAYERS;
  JostleLists* lists = NULL;
  OK(jostle_lists_create(&lists));
  put_neighbors(jostle_neighbors(world, 1, all, lists), lists);
  put_neighbors(jostle_nearest(world, 3, 2, all, lists), lists);
  put_neighbors(jostle_neighbors_at(world, points, rows, 1, all, lists), lists);
  put_neighbors(jostle_nearest_at(world, points, rows, 3, 2, all, lists), lists);
  size_t count = 0;
  OK(jostle_obstacles(world, 1, all, lists));
  OK(jostle_lists_obstacles(lists, obstacles, sizeof *obstacles, capacity, &count));
  put_offsets(lists);
  for (const JostleObstacle* o = obstacles; o < obstacles + count; ++o) {
    put_two((double)o->index, o->distance), put_point(o->point);
  }
  jostle_lists_destroy(lists);
}

static void put_rays(const JostleWorld* world, const JostleVec3* points, size_t rows) {
  static JostleRay rays[capacity];
  static JostleRayHit hits[capacity];
  for (size_t i = 0; i < rows; ++i) rays[i] = (JostleRay){.from = {-1, -1, -1}, .to = points[i]};
  OK(jostle_raycast_all(world, rays, rows, NULL, hits, sizeof *hits));
  for (const JostleRayHit* hit = hits; hit < hits + rows; ++hit) {
    if (hit->body.generation == 0) continue;
    put_two(hit->body.index, hit->fraction), put_point(hit->point), put_point(hit->normal);
  }
}

int main(int argc, char** argv) {
  static JostleVec3 positions[capacity];
  CHECK(argc == 3);
  scene = fopen(argv[1], "rb");
  results = fopen(argv[2], "wb");
  CHECK(scene && results);
  const size_t bodies = (size_t)next(), rows = bodies + 1;
  const int frames = (int)next();
  const double dt = next();
  CHECK(rows <= capacity);

  JostleWorld* world = new_world();
  add_bodies(world, bodies);
  add_wall_and_gate(world);
  for (int frame = 0; frame < frames; ++frame) {
    JostleBodyId removed;
    OK(jostle_id_at(world, (uint32_t)next(), &removed));
    OK(jostle_remove(world, removed));
    for (size_t i = 0; i < rows; ++i) positions[i] = next_point();
    OK(jostle_move_all(world, positions, rows));
    OK(jostle_step(world, dt));
    put_step(world);
  }
  put_lists(world, positions, rows);
  put_rays(world, positions, rows);
  jostle_world_destroy(world);
  CHECK(fclose(scene) == 0 && fclose(results) == 0);
  return 0;
}
