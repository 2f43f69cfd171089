// Edits, motion and results. same_scene/ compares the bulk of them with C++.
#include <math.h>

#include "check.h"

static void a_pass_within_one_step_gives_a_begin_and_an_end(void) {
  JostleWorldDef def = JOSTLE_WORLD_DEF_INIT;
  def.start_time = 10;
  JostleWorld* world = NULL;
  OK(jostle_world_create(&def, &world));
  const JostleBodyId runner = add(world, ball_at(0)), post = add(world, ball_at(2));
  OK(jostle_move_to(world, runner, vec(4, 0, 0)));
  OK(jostle_step(world, 2));

  JostleEvent events[2];
  size_t count = 0;
  double time = 0;
  OK(jostle_events(world, events, sizeof *events, 2, &count));
  CHECK(count == 2 && events[0].kind == JOSTLE_BEGIN && events[1].kind == JOSTLE_END);
  CHECK(events[0].time == 10.5 && events[1].time == 11.5 && events[0].cause == JOSTLE_MOTION);
  CHECK(events[0].b.index == post.index && events[0].b.generation == post.generation);
  OK(jostle_time(world, &time));
  CHECK(time == 12);
  jostle_world_destroy(world);
}

static void edits_change_contacts_and_spare_a_copy(void) {
  JostleWorld *world = new_world(), *copy = NULL;
  const JostleBodyId a = add(world, ball_at(0)), b = add(world, ball_at(5));
  const JostleShape big = {.kind = JOSTLE_BOX, .size = {3, 3, 3}};
  int32_t touching = 0;
  OK(jostle_teleport(world, b, vec(2, 0, 0)));
  OK(jostle_set_shape(world, a, &big));
  OK(jostle_step(world, 1));
  OK(jostle_is_touching(world, b, &touching));
  CHECK(touching == 1);
  OK(jostle_world_copy(world, &copy));
  OK(jostle_set_filter(world, a, 1, 2));
  OK(jostle_step(world, 1));
  CHECK(contact_count(world) == 0 && contact_count(copy) == 1);
  jostle_world_destroy(world);
  jostle_world_destroy(copy);
}

static void a_removed_body_keeps_its_slot_and_user_data(void) {
  JostleWorld* world = new_world();
  JostleBodyDef defs[2] = {ball_at(0), ball_at(3)};
  JostleBodyId ids[2];
  defs[1].user_data = UINT64_MAX - 1;
  OK(jostle_add_all(world, defs, 2, ids));
  OK(jostle_remove(world, ids[1]));

  size_t bodies = 0, slots = 0;
  uint64_t user_data = 0;
  int32_t contains = 1;
  OK(jostle_body_count(world, &bodies));
  OK(jostle_slot_count(world, &slots));
  OK(jostle_user_data(world, ids[1], &user_data));
  OK(jostle_contains(world, ids[1], &contains));
  CHECK(bodies == 1 && slots == 2 && user_data == UINT64_MAX - 1 && contains == 0);
  INVALID(jostle_remove(world, ids[1]), "index 1");
  jostle_world_destroy(world);
}

static void positions_come_from_the_callers_records(void) {
  struct Agent {
    int name;
    float x, y;
  } agents[2] = {{7, 1, 2}, {8, 3, 4}};
  const JostlePositions view = {&agents->x, NULL, &agents->y, 2, sizeof *agents, JOSTLE_FLOAT32};
  const JostleVec3 apart[2] = {{0, 0, 0}, {9, 0, 0}};
  JostleWorld* world = new_world();
  add(world, ball_at(0));
  const JostleBodyId second = add(world, ball_at(5));
  JostleVec3 at;
  OK(jostle_teleport_all_strided(world, &view));
  OK(jostle_position(world, second, &at));
  CHECK(at.x == 3 && at.y == 0 && at.z == 4);
  OK(jostle_teleport_all(world, apart, 2));
  OK(jostle_move_all_strided(world, &view));
  OK(jostle_position(world, second, &at));
  CHECK(at.x == 9);
  OK(jostle_step(world, 1));
  OK(jostle_position(world, second, &at));
  CHECK(at.x == 3);
  jostle_world_destroy(world);
}

static void a_stay_is_a_pair_that_touched_throughout(void) {
  JostleWorld* world = new_world();
  JostleBodyDef zone = ball_at(2);
  zone.trigger = 1;
  add(world, ball_at(0));
  add(world, ball_at(1));
  add(world, zone);
  JostleStay stays[2];
  size_t count = 0;
  OK(jostle_step(world, 1));
  OK(jostle_stays(world, stays, sizeof *stays, 2, &count));
  CHECK(count == 0);
  OK(jostle_step(world, 1));
  OK(jostle_stays(world, stays, sizeof *stays, 2, &count));
  CHECK(count == 2 && !stays[0].trigger && stays[1].trigger && stays[1].b.index == 2);
  jostle_world_destroy(world);
}

static void a_gate_times_until_it_is_removed(void) {
  JostleWorld* world = new_world();
  const JostleBodyId walker = add(world, ball_at(0));
  JostleGateDef def = JOSTLE_GATE_DEF_INIT;
  def.from = vec(1, 0, -1);
  def.to = vec(1, 0, 1);
  def.up = JOSTLE_AXIS_Y;
  JostleGateId gate;
  JostleCrossing crossing;
  size_t count = 0;
  OK(jostle_add_gate(world, &def, &gate));
  OK(jostle_move_to(world, walker, vec(4, 0, 0)));
  OK(jostle_step(world, 1));
  OK(jostle_crossings(world, &crossing, sizeof crossing, 1, &count));
  CHECK(count == 1 && crossing.time == 0.25 && crossing.direction == 1);
  OK(jostle_remove_gate(world, gate));
  OK(jostle_move_to(world, walker, vec(0, 0, 0)));
  OK(jostle_step(world, 1));
  OK(jostle_crossings(world, &crossing, sizeof crossing, 1, &count));
  CHECK(count == 0);
  jostle_world_destroy(world);
}

static void the_timing_functions_agree(void) {
  const JostleShape ball = {.radius = 0.5}, slab = {.kind = JOSTLE_BOX, .size = {1, 9, 9}};
  const JostleTimedPosition before = {1, {0, 0, 0}}, after = {3, {8, 0, 0}};
  double passing = 0, collision = 0;
  OK(jostle_passing_time(&ball, before, after, &slab, vec(3, 0, 0), &passing));
  OK(jostle_collision_time(&ball, before, vec(4, 0, 0), vec(2.5, 0, 0), vec(-1, 0, 0), &collision));
  CHECK(passing == 1.5 && collision == 1.5);
  OK(jostle_passing_time(&ball, before, after, &slab, vec(30, 0, 0), &passing));
  OK(jostle_collision_time(&ball, before, vec(-4, 0, 0), vec(2.5, 0, 0), vec(1, 0, 0), &collision));
  CHECK(isnan(passing) && isnan(collision));
}

int main(void) {
  a_pass_within_one_step_gives_a_begin_and_an_end();
  edits_change_contacts_and_spare_a_copy();
  a_removed_body_keeps_its_slot_and_user_data();
  positions_come_from_the_callers_records();
  a_stay_is_a_pair_that_touched_throughout();
  a_gate_times_until_it_is_removed();
  the_timing_functions_agree();
  return 0;
}
