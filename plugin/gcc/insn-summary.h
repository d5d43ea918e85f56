/* What an insn depends on, read from its RTL for the checker: apart from the scheduler, and from
 * GCC's dependence graph. */
#ifndef ISAOPT_GCC_INSN_SUMMARY_H
#define ISAOPT_GCC_INSN_SUMMARY_H

#include "gcc/gcc-headers.h"

extern "C" {
#include "check/order.h"
}

struct memory_access {
  rtx mem; /* A copy, which renaming leaves alone. */
  bool stores;
};

struct summary {
  rtx_insn *insn = nullptr;
  unsigned traits = 0;
  std::vector<register_access> registers;
  std::vector<memory_access> memory;
  std::vector<HOST_WIDE_INT> shape; /* The pattern, less its registers' numbers. */
};

/* Numbers the pseudos that a block mentions, after the hard registers. */
using pseudo_numbers = std::map<unsigned, unsigned>;

summary summarise_insn(rtx_insn *insn, pseudo_numbers &pseudos);

/* It points into the summary. */
inline order_insn order_insn_of(const summary &summary, unsigned place) {
  return {place, summary.traits, summary.registers.data(),
          static_cast<unsigned>(summary.registers.size())};
}

#endif
