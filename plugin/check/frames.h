/* What edits owe to the caller's registers and to the unwinder. The insns that save and restore are
 * the compiler's, and so are their unwind rules. Those stay true if each register is written only
 * while its rule says where its caller's value is. That the value is back at each return follows
 * from the exit's reading it. */
#ifndef ISAOPT_CHECK_FRAMES_H
#define ISAOPT_CHECK_FRAMES_H

#include "ir/edit.h"

/* Null, or the reason for refusal. `saved` has a word for each block, at first 0: the registers
 * that are shown to be saved there. */
const char *check_preserved_writes(const struct edit *edit, uint64_t *saved, long *steps_left);

#endif
