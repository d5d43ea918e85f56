/* Compute a result that is rarely read where it is read.
 *
 *   before:  loop: sldi r20,r9,2        after:  loop: cmpw r8,r7
 *                  cmpw r8,r7                         bgt  loop
 *                  bgt  loop                          sldi r20,r9,2
 */
#include "edit/sinking.h"
#include "passes/peephole.h"

static bool sink(struct editor *editor, struct insn *insn) {
  return !insn_move(insn) && sink_to_readers(editor, insn, "loop.sunk");
}

const struct peephole loop_sink = {
    .rewrites = {"loop.sunk"},
    .operators = ANY_OPERATOR,
    .needs_allocation = true,
    .apply = sink,
};
