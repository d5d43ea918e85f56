/* Makes all the readers of a value compute it, or find it, some other way. */
#ifndef ISAOPT_EDIT_READERS_H
#define ISAOPT_EDIT_READERS_H

#include "edit/editor.h"

/* Adds to `edit` that whatever reads the value that `reg` holds behind `start` uses `value`
 * instead; or fails the edit. `value` is evaluated in the edited code, and reads no memory. It
 * has the demanded bits of `reg`, and those in `exact` too. */
void redirect_readers(struct editor *editor, struct edit *edit, struct insn *start, reg_id reg,
                      const struct expr *value, uint64_t exact);

/* The same for the insns strictly between two of one block, which must write no part of it. */
void redirect_between(struct editor *editor, struct edit *edit, struct insn *first,
                      const struct insn *last, reg_id reg, const struct expr *value);

/* Claims that the edited code has in `value` these bits of `reg`, at the block's entry. */
void relate_bits(struct edit *edit, struct block *block, reg_id reg, const struct expr *value,
                 uint64_t bits);
/* Claims that the edited code has in `value` the bits of `reg` that are demanded at the block's
 * entry or are in `exact`, and keeps the demanded bits of the other registers that `value` reads.
 */
void relate_stand_in(struct edit *edit, struct block *block, reg_id reg, const struct expr *value,
                     uint64_t exact);
/* Claims only that it has those bits in `holder`, if `reg` is alive there. */
void relate_demanded(struct edit *edit, struct block *block, reg_id holder, reg_id reg);

#endif
