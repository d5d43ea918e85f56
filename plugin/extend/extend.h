/* Removes extensions and masks, and the copies that they leave. */
#ifndef ISAOPT_EXTEND_EXTEND_H
#define ISAOPT_EXTEND_EXTEND_H

#include "edit/editor.h"

void extend_pass(struct editor *editor);

/* Comes after every other pass. It takes up what they have left, and may write asm forms. */
void extend_closing_pass(struct editor *editor);

#endif
