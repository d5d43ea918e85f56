#ifndef ISAOPT_PASSES_REGISTERS_FRAME_H
#define ISAOPT_PASSES_REGISTERS_FRAME_H

#include "edit/editor.h"

extern const char UNUSED_FRAME[];

void remove_unused_frame(struct editor *editor);

#endif
