/* What a pass is given for one function: the options, the description, and the record of edits. */
#ifndef ISAOPT_GCC_PASS_CONTEXT_H
#define ISAOPT_GCC_PASS_CONTEXT_H

#include "gcc/gcc-headers.h"

extern "C" {
#include "desc/desc.h"
#include "ir/edit.h"
#include "ir/layout.h"
#include "report/recorder.h"
}

struct pass_context {
  const struct options &options;
  const struct desc *desc; /* The instruction set, and the CPU that the function is tuned for. */
  recorder &record;

  /* How many more edits limit= and bisect= allow. */
  uint64_t edits_left() const {
    return record.made < options.edit_limit
               ? std::min<uint64_t>(options.edit_limit - record.made, record.edits_left)
               : 0;
  }
  bool may_edit() const { return edits_left(); }
};

/* remarks.cc. An edit is described while the code is as it was, and told of once its fate is known.
 */
struct edit_description {
  location_t where;
  std::string before, after;
  /* For each call of the function. The cycles are those of the scheduler's model. */
  double executions_saved = 0, cycles_saved = 0;
};
edit_description describe_edit(const recorder &record, const edit *change);
edit_description describe_step(const recorder &record, const layout_step &step);
/* `refusal` is empty for an edit that was made. `change` is null for one that only moves code. */
void tell_of_edit(const pass_context &context, const edit *change, const edit_description &told,
                  const char *rewrite, const char *refusal);
void record_current_function(recorder &record);

#endif
