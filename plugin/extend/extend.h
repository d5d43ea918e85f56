/* Removes extensions and masks, and the copies that they leave. */
#ifndef ISAOPT_EXTEND_EXTEND_H
#define ISAOPT_EXTEND_EXTEND_H

#include "edit/editor.h"

void extend_pass(struct editor *editor);

#endif
