#include "support/arena.h"
#include "unit/test.h"

static void growing_keeps_every_item(void) {
  enum { COUNT = 1000 };
  struct arena *arena = arena_create();
  size_t *items = NULL;
  for (size_t i = 0; i < COUNT; i++) {
    items = arena_grow(arena, items, i, sizeof *items);
    items[i] = i;
    CHECK_STRING(arena_string(arena, "between", 3), "bet");
  }
  for (size_t i = 0; i < COUNT; i++)
    CHECK_EQUAL(items[i], i);
  arena_destroy(arena);
}

static void rewinding_reuses_memory_as_zeros_and_keeps_what_came_before(void) {
  enum { COUNT = 10000 };
  struct arena *arena = arena_create();
  const char *kept = arena_string(arena, "kept", 4);
  const struct arena_mark mark = arena_mark(arena);
  uint64_t *first = ARENA_NEW(arena, uint64_t, 1);
  *first = UINT64_MAX;
  for (size_t i = 0; i < COUNT; i++)
    *ARENA_NEW(arena, uint64_t, 1) = UINT64_MAX;
  arena_rewind(arena, &mark);
  CHECK(ARENA_NEW(arena, uint64_t, 1) == first);
  uint64_t bits = *first;
  for (size_t i = 0; i < COUNT; i++)
    bits |= *ARENA_NEW(arena, uint64_t, 1);
  CHECK_EQUAL(bits, 0);
  CHECK_STRING(kept, "kept");
  arena_destroy(arena);
}

int main(void) {
  RUN(growing_keeps_every_item);
  RUN(rewinding_reuses_memory_as_zeros_and_keeps_what_came_before);
  return test_status();
}
