#include "support/arena.h"

#include <obstack.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* Small requests are cut from slices, since one call zeroes a slice for little more than one. */
enum { CHUNK_SIZE = 32 * 1024, SLICE_SIZE = 2000 };

struct arena *arena_create(void) {
  struct obstack stack;
  obstack_specify_allocation(&stack, CHUNK_SIZE, ARENA_ALIGNMENT, malloc, free);
  struct {
    struct arena arena;
    struct obstack stack;
  } *header = obstack_alloc(&stack, sizeof *header);
  header->arena = (struct arena){(char *)header, (char *)header, &header->stack};
  header->stack = stack;
  return &header->arena;
}

void arena_destroy(struct arena *arena) {
  if (!arena)
    return;
  struct obstack stack = *arena->stack;
  obstack_free(&stack, NULL);
}

struct arena_mark arena_mark(const struct arena *arena) {
  return (struct arena_mark){*arena, obstack_alloc(arena->stack, 0)};
}

void arena_rewind(struct arena *arena, const struct arena_mark *mark) {
  if (arena->end == mark->state.end)
    return;
  obstack_free(arena->stack, mark->top);
  *arena = mark->state;
  memset(arena->next, 0, (size_t)(arena->end - arena->next));
}

void *arena_alloc_beyond_slice(struct arena *arena, size_t size) {
  if (size > SLICE_SIZE / 4)
    return memset(obstack_alloc(arena->stack, size), 0, size);
  char *slice = memset(obstack_alloc(arena->stack, SLICE_SIZE), 0, SLICE_SIZE);
  *arena = (struct arena){slice + size, slice + SLICE_SIZE, arena->stack};
  return slice;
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
