/* The part of the loop pass that runs last, and lays a function out again. */
#ifndef ISAOPT_PASSES_LOOP_JUMPS_H
#define ISAOPT_PASSES_LOOP_JUMPS_H

#include "edit/editor.h"

/* Up to a null. */
extern const char *const layout_rewrites[];

/* `old` is the compiler's own layout. No edit may follow. */
void remove_jumps(struct editor *editor, const struct code_layout *old);

#endif
