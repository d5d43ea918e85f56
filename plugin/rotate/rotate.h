#ifndef ISAOPT_ROTATE_ROTATE_H
#define ISAOPT_ROTATE_ROTATE_H

#include "edit/editor.h"

void rotate_pass(struct editor *editor);

#endif
