/* What a pass is given for one function: the options, the description, and the record of edits. */
#ifndef ISAOPT_GCC_PASS_CONTEXT_H
#define ISAOPT_GCC_PASS_CONTEXT_H

#include "gcc/gcc-headers.h"

extern "C" {
#include "desc/desc.h"
#include "edit/rewrite.h"
#include "options/options.h"
}

class insn_printer;

/* Counts over the whole translation unit. */
struct edit_tally {
  uint64_t made, refused;
};

struct pass_context {
  const struct options &options;
  const struct desc *desc; /* The instruction set, and the CPU that the function is tuned for. */
  insn_printer &printer;
  edit_tally &tally;

  bool runs(option_pass pass) const { return options.passes & pass; }

  /* Whether limit= allows one more edit. */
  bool may_edit() const { return tally.made < options.edit_limit; }

  /* Each takes its source position from `insn`, which may be deleted, or null. */
  void record_edit(rewrite rewrite, const rtx_insn *insn) const;
  void record_refusal(rewrite rewrite, const rtx_insn *insn, const char *reason) const;
};

#endif
