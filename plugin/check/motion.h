/* Judges an edit that only moves insns and renames registers, within a block or over one jump. Such
 * insns may be opaque, so it goes by where each value flows, and not by what it is. */
#ifndef ISAOPT_CHECK_MOTION_H
#define ISAOPT_CHECK_MOTION_H

#include "check/reach.h"
#include "ir/host.h"

/* Null, or the reason for refusal. */
const char *check_motion(const struct edit *edit, struct reach *reach, struct host *host);

#endif
