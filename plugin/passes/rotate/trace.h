/* Follows each bit through an expression. Pure functions. */
#ifndef ISAOPT_PASSES_ROTATE_TRACE_H
#define ISAOPT_PASSES_ROTATE_TRACE_H

#include "passes/rotate/origins.h"

/* Gives the origins of an EXPR_REG. */
typedef struct origins trace_leaf(void *context, const struct expr *leaf);

/* Whether `expr` is made only of operators that move, mask or join bits. */
bool trace_follows(const struct expr *expr);

/* The result cares for no bit above the width. Lost where a sum may carry, or logic is mixed. */
struct origins trace(const struct expr *expr, trace_leaf *leaf, void *context);

#endif
