/* The small sums that aliases and meanings are written with: 63-n, 4*cr+2, 64-n%64, base(addr). */
#ifndef ISAOPT_DESC_FORMULA_H
#define ISAOPT_DESC_FORMULA_H

#include <stdbool.h>
#include <stdint.h>

enum { FORMULA_MAX_TERMS = 2 };

enum formula_function {
  FORMULA_SUM,
  FORMULA_BASE,       /* The base register of an address. */
  FORMULA_MASK_BEGIN, /* Where a word's run of ones, which may wrap round, begins and ends. */
  FORMULA_MASK_END,
};

struct formula {
  int32_t constant;
  int16_t scales[FORMULA_MAX_TERMS];
  uint8_t operands[FORMULA_MAX_TERMS];
  uint8_t term_count;
  uint8_t function; /* Of the first operand. */
  uint16_t modulus; /* 0 for none. */
};

/* Reads an operand's name, or $N for the Nth, and moves `*text` past it. Negative if it is none. */
int scan_operand(const char **text, const char *const *names, unsigned name_count);

bool formula_parse(const char *text, const char *const *names, unsigned name_count,
                   struct formula *formula);

#endif
