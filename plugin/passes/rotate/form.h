/* The rotate-and-mask instructions that a description offers, by the masks that they can encode.
 *
 * A mask is a run of ones from a low bit up to a high one. Past bit 63 it wraps round to bit 0. */
#ifndef ISAOPT_PASSES_ROTATE_FORM_H
#define ISAOPT_PASSES_ROTATE_FORM_H

#include "desc/desc.h"
#include "ir/expr.h"

enum { MAX_FORMS = 16, MAX_SPELLINGS = 3, MAX_COVERS = 5 };

struct spelling {
  const struct desc_insn *insn;
  const struct desc_meaning *meaning;
};

struct form {
  unsigned width; /* Of the rotate. A rotated word fills both halves. */
  enum desc_combine combine;
  uint64_t defined;              /* The bits of the result that the form gives. */
  uint64_t amounts, lows, highs; /* What it can encode, a bit for each value. */
  bool low_is_amount;
  /* The instructions of this shape. They differ in cost, facility or flags. */
  struct spelling spellings[MAX_SPELLINGS];
  unsigned spelling_count;
};

struct forms {
  struct form items[MAX_FORMS];
  unsigned count;
};

void forms_read(struct forms *forms, const struct desc *desc, unsigned word_width);

/* The operator that joins the rotated field to what is kept of the base. */
enum expr_code combine_code(enum desc_combine combine);

uint64_t run_between(unsigned low, unsigned high);
/* The longest run within `mask` that holds bit `position`, which must be set. */
uint64_t run_around(uint64_t mask, unsigned position);
/* The lowest, and the highest, bit of each run. None if all bits are set. */
uint64_t run_lows(uint64_t mask);
uint64_t run_highs(uint64_t mask);

/* The shortest masks of the form that hold all of `needed`, which is not 0. Returns their count. */
unsigned form_covers(const struct form *form, unsigned amount, uint64_t needed,
                     uint64_t masks[MAX_COVERS]);
/* A shortest mask that holds all of `needed` and lies within `allowed`; or 0. */
uint64_t form_fit(const struct form *form, unsigned amount, uint64_t needed, uint64_t allowed);
/* The longest mask within a run that is not the whole word; or 0. */
uint64_t form_largest(const struct form *form, unsigned amount, uint64_t run);

/* Fills in the immediates that make the instruction rotate by `amount` under `mask`. */
bool spelling_encode(struct spelling spelling, unsigned amount, uint64_t mask,
                     struct desc_inputs *inputs);

#endif
