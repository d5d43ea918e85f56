/* After allocation, a web is all the writes and reads of one register or spill slot that share
 * values, and so must share a name. */
#ifndef ISAOPT_ANALYSIS_WEB_H
#define ISAOPT_ANALYSIS_WEB_H

#include "ir/graph.h"
#include "support/stack.h"

enum { WEB_MAX_MEMBERS = 128, WEB_MAX_CLASHES = 6 };

struct web_member {
  struct insn *insn;
  bool reads, writes;
};

struct web {
  /* The question. */
  reg_id reg;
  reg_id wanted;   /* The register that it is meant for, or NO_REGISTER. */
  bool joins_tied; /* An insn that reads and writes `reg` goes on doing both in one register. */
  unsigned block_limit;
  const uint64_t *region; /* Unless it is null, the web ends at the edge of these blocks. */

  /* The answer. */
  STACK(struct web_member) members;
  STACK(struct block *) blocks;      /* Those that it is live into. */
  STACK(struct flow_edge *) borders; /* Where it would go on, out of the region or back into it. */
  uint64_t free;                     /* The hard registers that could take it. */
  /* `wanted` is free but for what it holds behind these insns, unless this overflows. */
  struct insn *clashes[WEB_MAX_CLASHES];
  unsigned clash_count;
};

/* A spill slot, or a floating-point or vector register. */
bool holds_spills(const struct graph *graph, reg_id reg);

/* Of the value that `writer` leaves, or if that is null, the one that enters `block`. False if the
 * web is too large, has a member whose registers are fixed, or has nowhere to go. */
bool web_find(struct web *web, const struct graph *graph, struct block *block, struct insn *writer);

/* Null if the insn is no member. */
struct web_member *web_member_of(const struct web *web, const struct insn *insn);

#endif
