#ifndef ISAOPT_PASSES_EXTEND_INDICES_H
#define ISAOPT_PASSES_EXTEND_INDICES_H

#include "edit/editor.h"

/* For a function that has just been expanded, where some insns are known never to overflow. */
void widen_indices(struct editor *editor);

#endif
