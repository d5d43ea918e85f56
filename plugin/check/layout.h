/* Judges a new layout: does every path through it run the insns that it ran before? */
#ifndef ISAOPT_CHECK_LAYOUT_H
#define ISAOPT_CHECK_LAYOUT_H

#include "ir/layout.h"

/* Null, or the reason for refusal. `old` is the compiler's own layout. */
const char *check_layout(const struct code_layout *old, const struct code_layout *next,
                         struct arena *arena);

#endif
