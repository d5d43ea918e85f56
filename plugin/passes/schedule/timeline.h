/* Draws what a region's body does in each cycle. */
#ifndef ISAOPT_PASSES_SCHEDULE_TIMELINE_H
#define ISAOPT_PASSES_SCHEDULE_TIMELINE_H

#include "passes/schedule/schedule.h"

#include <stdio.h>

/* The given order, and then the schedule's if that differs. */
void timeline_print(FILE *out, const struct sched_region *region, const struct schedule *schedule);

#endif
