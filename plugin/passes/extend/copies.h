/* Gets rid of an insn whose result is, for the bits that are demanded, another register. */
#ifndef ISAOPT_PASSES_EXTEND_COPIES_H
#define ISAOPT_PASSES_EXTEND_COPIES_H

#include "edit/editor.h"

/* Each adds to `edit` one way to do without `insn`, a single set whose result `source` holds in
 * front of it once the edit is made; or it fails the edit. */

/* The result's readers read `source`. */
void read_source_instead(struct editor *editor, struct edit *edit, struct insn *insn,
                         reg_id source);
/* The insn that computes `source`, in the same block, writes the result's register. */
void compute_in_place(struct editor *editor, struct edit *edit, struct insn *insn, reg_id source);
/* The insn becomes a copy. */
void copy_source(struct editor *editor, struct edit *edit, struct insn *insn, reg_id source);

#endif
