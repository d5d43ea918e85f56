/* Looks a name up in an array that is sorted by it. Unlike bsearch, this finds the first of
 * several. */
#ifndef ISAOPT_SUPPORT_SORTED_H
#define ISAOPT_SUPPORT_SORTED_H

#include <stddef.h>
#include <string.h>

/* The index of the first item whose member `field`, a string, is `name`; or `count`. */
#define FIRST_NAMED(items, count, field, name)                                                     \
  first_named(items, count, sizeof *(items), offsetof(__typeof__(*(items)), field), name)

static inline size_t first_named(const void *items, size_t count, size_t size, size_t offset,
                                 const char *name) {
  size_t found = count;
  for (size_t low = 0, high = count; low < high;) {
    const size_t middle = (low + high) / 2;
    const char *const *own = (const char *const *)((const char *)items + middle * size + offset);
    const int order = strcmp(*own, name);
    found = order ? found : middle;
    if (order < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return found;
}

#endif
