/* What a pass is given for one function: the options, the description, and the record of edits. */
#ifndef ISAOPT_GCC_PASS_CONTEXT_H
#define ISAOPT_GCC_PASS_CONTEXT_H

#include "gcc/reporter.h"

extern "C" {
#include "desc/desc.h"
#include "options/options.h"
}

/* Counts over the whole translation unit. */
struct edit_tally {
  uint64_t made, refused;
};

struct pass_context {
  const struct options &options;
  const struct desc *desc; /* The instruction set, and the CPU that the function is tuned for. */
  insn_printer &printer;
  edit_tally &tally;
  reporter &report;

  bool runs(option_pass pass) const { return options.passes & pass; }

  /* Whether limit= and bisect= allow one more edit. */
  bool may_edit() const { return tally.made < options.edit_limit && report.may_edit(); }

  /* Each takes its source position from `insn`, which may be deleted, or null. */
  void record_edit(const char *rewrite, const rtx_insn *insn, const code_change &code = {}) const;
  void record_refusal(const char *rewrite, const rtx_insn *insn, const char *reason,
                      const code_change &code = {}) const;
};

#endif
