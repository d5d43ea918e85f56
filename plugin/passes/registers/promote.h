#ifndef ISAOPT_PASSES_REGISTERS_PROMOTE_H
#define ISAOPT_PASSES_REGISTERS_PROMOTE_H

#include "edit/editor.h"

extern const char PROMOTED_SLOT[];

void promote_slots(struct editor *editor);

#endif
