/* The compare pass. doc/compare.md describes its rewrites. */
#ifndef ISAOPT_COMPARE_COMPARE_H
#define ISAOPT_COMPARE_COMPARE_H

#include "edit/editor.h"

void compare_pass(struct editor *editor);

#endif
