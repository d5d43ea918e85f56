/* Ways to compute the extension of a value in the insn that computes the value. */
#ifndef ISAOPT_EDIT_WIDE_FORMS_H
#define ISAOPT_EDIT_WIDE_FORMS_H

#include "edit/widen.h"

enum { MAX_WIDE_FORMS = 10, MAX_FORM_NEEDS = 3 };

struct wide_form {
  const struct expr *value; /* Of the goal's width. */
  /* These registers must arrive extended from the goal's `from`, with this sign. */
  bool is_signed;
  reg_id needs[MAX_FORM_NEEDS];
  unsigned need_count;
  bool is_partial; /* It is right only where the narrow value is not negative. */
};

/* The forms of `value`, as `insn` reads it, those that need nothing first. Whether the machine has
 * them is not asked. */
unsigned wide_forms(struct arena *arena, const struct insn *insn, const struct expr *value,
                    struct extension goal, struct wide_form forms[MAX_WIDE_FORMS]);

/* A partial form of a sum with a constant, or false. */
bool nonnegative_form(struct arena *arena, const struct expr *value, struct extension goal,
                      struct wide_form *form);

/* Whether the low `width` bits are known to have a clear sign, so that both extensions agree. */
static inline bool is_nonnegative(struct register_fact fact, unsigned width) {
  return register_fact_read(fact, width).min >= 0;
}

#endif
