/* Memory byte by byte, for code that joins, splits or narrows accesses. It relates those whose
 * addresses differ by a constant, and takes quadratic time. */
#ifndef ISAOPT_CHECK_BYTES_H
#define ISAOPT_CHECK_BYTES_H

#include "check/observables.h"

/* What memory holds behind the first `position` events. */
struct term *bytes_loaded(struct observables *observables, unsigned position, struct term *address,
                          unsigned width);
/* Whether the old code touches every byte of the load, on every path and in the same stretch. */
bool bytes_are_touched(const struct observables *observables, const struct risk *load);
/* How many of the old code's events, from `position` on, are stores that change memory just as
 * these do at once, and write every byte that these do; or 0. */
unsigned bytes_match_stores(struct observables *observables, unsigned position,
                            const struct event *stores, unsigned count);

#endif
