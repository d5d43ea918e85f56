#include "support/arena.h"

#include <obstack.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define obstack_chunk_alloc malloc
#define obstack_chunk_free free

enum { CHUNK_SIZE = 32 * 1024, FIRST_CAPACITY = 4 };

struct arena {
  struct obstack stack;
};

struct arena *arena_create(void) {
  struct arena *arena = malloc(sizeof *arena);
  if (!arena) {
    obstack_alloc_failed_handler();
    abort();
  }
  obstack_begin(&arena->stack, CHUNK_SIZE);
  return arena;
}

void arena_destroy(struct arena *arena) {
  if (!arena)
    return;
  obstack_free(&arena->stack, NULL);
  free(arena);
}

/* A chunk is filled as one growing object, which is finished only when it has no more room. */
void *arena_alloc(struct arena *arena, size_t size) {
  size = (size + alignof(max_align_t) - 1) & -alignof(max_align_t);
  if (obstack_room(&arena->stack) < size) {
    (void)obstack_finish(&arena->stack);
    obstack_make_room(&arena->stack, size);
  }
  void *room = obstack_next_free(&arena->stack);
  obstack_blank_fast(&arena->stack, size);
  return memset(room, 0, size);
}

char *arena_string(struct arena *arena, const char *text, size_t length) {
  return memcpy(arena_alloc(arena, length + 1), text, length);
}

char *arena_format(struct arena *arena, const char *format, ...) {
  va_list arguments, again;
  va_start(arguments, format);
  va_copy(again, arguments);
  const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
  char *text = arena_alloc(arena, size);
  vsnprintf(text, size, format, again);
  va_end(again);
  va_end(arguments);
  return text;
}

void *arena_grow(struct arena *arena, void *items, size_t count, size_t item_size) {
  if (!items)
    return arena_alloc(arena, FIRST_CAPACITY * item_size);
  if (count < FIRST_CAPACITY || (count & (count - 1)))
    return items;
  return memcpy(arena_alloc(arena, 2 * count * item_size), items, count * item_size);
}
