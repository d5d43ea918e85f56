/* The rotate, extend and compare passes, on one lifted graph. */
#ifndef ISAOPT_GCC_BIT_PASSES_H
#define ISAOPT_GCC_BIT_PASSES_H

#include "gcc/pass-context.h"

/* Called after combine, and again once `reload_completed`, if any of the three is to run. */
void run_bit_passes(const pass_context &context);

#endif
