/* What each insn's results are to the function as it was lifted.
 *
 * Edits keep the demanded bits alone. The compiler's notes and debug bindings speak of the lifted
 * function's registers, so old-values.c needs to know what has become of those. */
#ifndef ISAOPT_EDIT_LINEAGE_H
#define ISAOPT_EDIT_LINEAGE_H

#include "ir/edit.h"

/* What one write leaves in its register, in the bits of `true_bits`: the result that the lifted
 * insn `ancestor` had in `reg`; or with no ancestor, what the register held before. */
struct descent {
  const struct insn *ancestor;
  reg_id reg;
  uint64_t true_bits;
};

struct lineage *lineage_create(struct graph *graph);
/* For an edit that is about to be applied. */
void lineage_record(struct lineage *lineage, const struct edit *edit);

bool is_lifted(const struct lineage *lineage, const struct insn *insn);
/* Of the insn's write number `index`, supposing that the insn's inputs have not changed. */
struct descent descent_of(const struct lineage *lineage, const struct insn *insn, unsigned index);
/* The lifted insn whose store it makes, or null. */
const struct insn *store_ancestor(const struct lineage *lineage, const struct insn *insn);

#endif
