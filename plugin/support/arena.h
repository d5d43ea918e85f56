/* Memory that is freed all at once. Running out of it ends the program with a message. */
#ifndef ISAOPT_SUPPORT_ARENA_H
#define ISAOPT_SUPPORT_ARENA_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { ARENA_ALIGNMENT = sizeof(uint64_t), ARENA_FIRST_CAPACITY = 4 };

struct arena {
  char *next, *end; /* What is left of the slice that was last zeroed. */
  struct obstack *stack;
};

struct arena *arena_create(void);
void arena_destroy(struct arena *arena);

/* Rewinding frees all that was allocated since the mark, if that is enough to be worth it. */
struct arena_mark {
  struct arena state;
  void *top;
};
struct arena_mark arena_mark(const struct arena *arena);
void arena_rewind(struct arena *arena, const struct arena_mark *mark);

void *arena_alloc_beyond_slice(struct arena *arena, size_t size);

/* Zeroed, and aligned for pointers, doubles and 64-bit integers. */
static inline void *arena_alloc(struct arena *arena, size_t size) {
  size = (size + ARENA_ALIGNMENT - 1) & -(size_t)ARENA_ALIGNMENT;
  if (size >= (size_t)(arena->end - arena->next))
    return arena_alloc_beyond_slice(arena, size);
  return (arena->next += size) - size;
}

/* A copy of `length` bytes of `text`, with a terminating zero. */
char *arena_string(struct arena *arena, const char *text, size_t length);

/* The text that printf would print. */
__attribute__((format(printf, 2, 3))) char *arena_format(struct arena *arena, const char *format,
                                                         ...);

/* `items`, or a larger copy of it, with room for item number `count`. The capacity is implied by
 * the count, so the array must have come from this function alone. */
static inline void *arena_grow(struct arena *arena, void *items, size_t count, size_t item_size) {
  if (!items)
    return arena_alloc(arena, ARENA_FIRST_CAPACITY * item_size);
  if (count < ARENA_FIRST_CAPACITY || (count & (count - 1)))
    return items;
  return memcpy(arena_alloc(arena, 2 * count * item_size), items, count * item_size);
}

#define ARENA_NEW(arena, type, count) ((type *)arena_alloc(arena, sizeof(type) * (count)))

#define ARENA_COPY(arena, items, count)                                                            \
  memcpy(arena_alloc(arena, (count) * sizeof *(items)), items, (count) * sizeof *(items))

/* Adds one item to an array that starts out null, and yields it for assignment. */
#define ARENA_APPEND(arena, items, count)                                                          \
  (*((items) = (__typeof__(items))arena_grow(arena, (void *)(items), count,                        \
                                             sizeof(__typeof__(*(items)))),                        \
     &(items)[(count)++]))

#endif
