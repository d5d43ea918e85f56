#include "edit/editor.h"
void sink_results(struct editor *editor);
