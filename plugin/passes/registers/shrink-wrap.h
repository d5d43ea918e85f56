#ifndef ISAOPT_PASSES_REGISTERS_SHRINK_WRAP_H
#define ISAOPT_PASSES_REGISTERS_SHRINK_WRAP_H

#include "edit/editor.h"

/* The most blocks that the paths with no call may have. */
enum { FAST_REGION_LIMIT = 48 };

/* The second is the host's, for a prologue that it has save several registers by one insn. */
extern const char SHRINK_WRAPPED[], SAVED_TOGETHER[];

/* For a graph that awaits its prologue. */
void prepare_shrink_wrapping(struct editor *editor);

#endif
