/* The meaning of each operator, worked out on unbounded integers. */
#ifndef ISAOPT_TOOL_VERIFY_EXACT_H
#define ISAOPT_TOOL_VERIFY_EXACT_H

#include "ir/expr.h"

/* The root of `expr` applied to these operands. False where the result is unspecified. */
bool exact_result(const struct expr *expr, const uint64_t *operands, uint64_t *result);

bool exact_condition(enum expr_code condition, unsigned width, uint64_t a, uint64_t b);

/* Whether a sum, difference or product fits `width` bits. */
bool exact_fits(enum expr_code code, unsigned width, uint64_t a, uint64_t b, bool is_signed);

/* The low `from` bits of `value`, as a number, written in `to` bits. */
uint64_t exact_resize(uint64_t value, unsigned from, unsigned to, bool is_signed);

#endif
