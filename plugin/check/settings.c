#include "check/settings.h"

#include "support/bits.h"

#include <stddef.h>

static unsigned padded(struct padding padding, unsigned address) {
  const unsigned gap = -address & (padding.alignment - 1);
  return gap <= padding.limit ? address + gap : address;
}

/* Padding keeps the order of addresses. So if no label comes later than it would have from the same
 * address, no stretch of code grows. */
const char *check_padding(struct padding old, struct padding next) {
  for (unsigned address = 0; address < old.alignment || address < next.alignment; address++)
    if (padded(next, address) > padded(old, address))
      return "padding grows, and a branch may no longer reach";
  return NULL;
}

static int place_of(const struct save_duties *duties, struct register_range range, int number) {
  return range.offset + (number - range.first) * duties->word_bytes;
}

const char *check_saves(const struct save_duties *duties, struct register_range stored,
                        struct register_range loaded) {
  if (loaded.first < 0 || loaded.first > loaded.last || loaded.first < stored.first ||
      loaded.last > stored.last || place_of(duties, stored, loaded.first) != loaded.offset)
    return "a register is restored from where it was not saved";
  if (stored.offset < duties->area_start ||
      place_of(duties, stored, stored.last + 1) > duties->area_end)
    return "registers are saved outside the area that the caller lends";
  const uint64_t restored = low_mask((unsigned)loaded.last + 1) & ~low_mask((unsigned)loaded.first);
  if (duties->preserved & ~restored)
    return "a preserved register is not restored";
  return duties->shared & restored ? "a register of the user's is restored" : NULL;
}
