/* Make a copy, a spill or a reload only on the paths that read it.
 *
 *   before:  loop: mr   r20,r9          after:  loop: addi r9,r9,3
 *                  addi r9,r9,3                       bgt  loop
 *                  bgt  loop                          addi r20,r9,-3
 */
#include "edit/sinking.h"
#include "passes/peephole.h"

static bool sink(struct editor *editor, struct insn *insn) {
  return insn_move(insn) && sink_to_readers(editor, insn, "registers.sunk");
}

const struct peephole registers_sink = {
    .rewrites = {"registers.sunk"},
    .operators = OPERATOR(REG) | OPERATOR(MEM),
    .needs_allocation = true,
    .apply = sink,
};
