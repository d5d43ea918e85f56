/* What a function's finished code asks of its arguments and leaves in its result, where that is
 * more convenient for a caller than what the ABI says. */
#ifndef ISAOPT_PASSES_EXTEND_INTERFACE_H
#define ISAOPT_PASSES_EXTEND_INTERFACE_H

#include "edit/editor.h"

/* The narrow arguments whose upper half nothing depends on, a bit for each. No edit may follow. */
uint64_t find_word_arguments(struct editor *editor);
/* Of width 0 if it has none. Facts of values must be kept, and later edits keep the answer true. */
struct abi_extension find_result_extension(struct editor *editor, reg_id reg);

#endif
