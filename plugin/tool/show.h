/* Prints parts of a description for people. */
#ifndef ISAOPT_TOOL_SHOW_H
#define ISAOPT_TOOL_SHOW_H

#include "desc/footprint.h"

#include <stdio.h>

void show_insn(FILE *out, const struct desc *desc, const struct desc_insn *insn);

/* The real instruction's operands, and those that do not fit. */
void show_match(FILE *out, const struct desc_match *match);

/* Its parts, each after a blank. */
void show_footprint(FILE *out, struct desc_footprint footprint);

/* The files that were read, the counts, and the CPU's pipeline. */
void show_summary(FILE *out, const struct desc *desc);

#endif
