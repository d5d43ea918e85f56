/* What a rewrite may not put in a block, whatever values it computes. */
#ifndef ISAOPT_CHECK_REVISION_H
#define ISAOPT_CHECK_REVISION_H

#include "check/reach.h"

/* Null, or the reason for refusal. */
const char *ill_formed(const struct edit *edit, const struct revision *revision,
                       struct reach *reach);

#endif
