/* Gives idle registers to the values that loops compute or reload again and again. */
#ifndef ISAOPT_EDIT_HOT_VALUES_H
#define ISAOPT_EDIT_HOT_VALUES_H

#include "edit/editor.h"

/* The names of the edits. A null leaves that kind of value alone. */
struct hot_value_rewrites {
  const char *stored;   /* The contents of spill slots and of other registers, perhaps extended. */
  const char *computed; /* The rest. */
};

void hold_hot_values(struct editor *editor, struct hot_value_rewrites rewrites);

#endif
