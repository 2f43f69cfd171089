// Assertions and small scenes for the C tests.
#ifndef JOSTLE_TESTS_CHECK_H
#define JOSTLE_TESTS_CHECK_H

#include <jostle/jostle.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void check(int passed, const char* file, int line, const char* text) {
  if (passed) return;
  fprintf(stderr, "%s:%d: failed: %s\nlast error: %s\n", file, line, text, jostle_last_error());
  exit(1);
}

#define CHECK(condition) check((condition) != 0, __FILE__, __LINE__, #condition)
#define OK(call) CHECK((call) == JOSTLE_OK)
#define FAILS(call, status, words) CHECK((call) == (status) && strstr(jostle_last_error(), words))
#define INVALID(call, words) FAILS(call, JOSTLE_INVALID_INPUT, words)

static inline JostleVec3 vec(double x, double y, double z) { return (JostleVec3){x, y, z}; }

static inline JostleWorld* new_world(void) {
  JostleWorld* world = NULL;
  OK(jostle_world_create(NULL, &world));
  return world;
}

/// Of radius 0.5, on the x axis.
static inline JostleBodyDef ball_at(double x) {
  JostleBodyDef def = JOSTLE_BODY_DEF_INIT;
  def.shape.radius = 0.5;
  def.position.x = x;
  return def;
}

static inline JostleBodyId add(JostleWorld* world, JostleBodyDef def) {
  JostleBodyId id;
  OK(jostle_add(world, &def, &id));
  return id;
}

static inline size_t contact_count(const JostleWorld* world) {
  size_t count = 0;
  OK(jostle_contacts(world, NULL, 0, &count));
  return count;
}

#endif
