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

int main(void) {
  RUN(growing_keeps_every_item);
  return test_status();
}
