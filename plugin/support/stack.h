/* An array that is emptied and refilled many times, and keeps its room. */
#ifndef ISAOPT_SUPPORT_STACK_H
#define ISAOPT_SUPPORT_STACK_H

#include "support/arena.h"

#define STACK(type)                                                                                \
  struct {                                                                                         \
    __typeof__(type) *items;                                                                       \
    unsigned count, room;                                                                          \
  }

/* Yields the new item for assignment. It may move the others. */
#define STACK_PUSH(arena, stack)                                                                   \
  (*((stack).count == (stack).room ? (void)ARENA_APPEND(arena, (stack).items, (stack).room)        \
                                   : (void)0,                                                      \
     &(stack).items[(stack).count++]))

#endif
