/* Which insns of a block must keep their order, for reasons other than their registers. */
#ifndef ISAOPT_ANALYSIS_DEPENDENCES_H
#define ISAOPT_ANALYSIS_DEPENDENCES_H

#include "ir/host.h"

/* `first` stands in front of `second`, in one block. */
bool must_precede(const struct graph *graph, struct host *host, const struct insn *first,
                  const struct insn *second);

/* Likewise, for their registers as they are named now. Two writes that nothing reads may pass. */
bool registers_order(const struct insn *first, const struct insn *second);

#endif
