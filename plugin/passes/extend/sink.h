#ifndef ISAOPT_PASSES_EXTEND_SINK_H
#define ISAOPT_PASSES_EXTEND_SINK_H

#include "edit/editor.h"

void sink_results(struct editor *editor);

#endif
