/* The scheduler's two passes. */
#ifndef ISAOPT_GCC_SCHEDULE_PASSES_H
#define ISAOPT_GCC_SCHEDULE_PASSES_H

#include "gcc/pass-context.h"

/* After sched1. */
void run_pressure_scheduler(const pass_context &context);

/* After the last of the other passes. */
void run_scheduler(const pass_context &context);

#endif
