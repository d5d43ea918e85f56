/* What an edit must leave as it is for GCC's later passes, beyond what the code computes. */
#ifndef ISAOPT_EDIT_LAWS_H
#define ISAOPT_EDIT_LAWS_H

#include "edit/editor.h"

bool obeys_laws(struct editor *editor, const struct edit *edit);

/* Whether the edited code reads `reg` from position `index` of the revision on. */
bool live_from(const struct edit *edit, const struct revision *revision, unsigned index,
               reg_id reg);

#endif
