/* `isaopt show --block FILE`. */
#ifndef ISAOPT_TOOL_SHOW_BLOCK_H
#define ISAOPT_TOOL_SHOW_BLOCK_H

#include "desc/desc.h"

/* Draws the timeline of each block of a file of assembly, as written and as scheduled. The
 * description must have a CPU. */
bool show_blocks(const struct desc *desc, const char *path);

#endif
