/* Before allocation: reorder a run so that fewer values are alive at once.
 *
 * Done only where more are alive than there are registers, so that some would be spilled, and only
 * if the peak falls by several and the run takes no more cycles. The registers that count are
 * those numbered below SCHED_RENAMABLE_REGISTERS. */
#ifndef ISAOPT_PASSES_SCHEDULE_PRESSURE_H
#define ISAOPT_PASSES_SCHEDULE_PRESSURE_H

#include "passes/schedule/schedule.h"

/* `available` leaves out the registers of values that only pass through, so it may be negative. */
bool schedule_for_pressure(const struct sched_region *region, int available,
                           struct schedule *result);

#endif
