/* Before allocation, what an edit costs by asking more of the allocator where registers are short.
 */
#ifndef ISAOPT_EDIT_CROWDING_H
#define ISAOPT_EDIT_CROWDING_H

#include "edit/editor.h"

/* The executions of spills and reloads that it is likely to add. */
double added_spills(struct editor *editor, const struct edit *edit);

#endif
