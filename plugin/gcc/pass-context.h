/* What a pass is given for one function: the options, the description, and the record of edits. */
#ifndef ISAOPT_GCC_PASS_CONTEXT_H
#define ISAOPT_GCC_PASS_CONTEXT_H

#include "gcc/gcc-headers.h"

extern "C" {
#include "desc/desc.h"
#include "ir/edit.h"
#include "report/recorder.h"
}

struct pass_context {
  const struct options &options;
  const struct desc *desc; /* The instruction set, and the CPU that the function is tuned for. */
  recorder &record;

  /* Whether limit= and bisect= allow one more edit. */
  bool may_edit() const { return record.made < options.edit_limit && record.edits_left; }
};

/* remarks.cc. An edit is described while the code is as it was, and told of once its fate is known.
 */
struct edit_description {
  location_t where;
  std::string before, after;
};
edit_description describe_edit(const recorder &record, const edit *change);
/* `refusal` is empty for an edit that was made. */
void tell_of_edit(const pass_context &context, const edit *change, const edit_description &told,
                  const char *rewrite, const char *refusal);
void record_current_function(recorder &record);
void write_record(void *, void *record);

#endif
