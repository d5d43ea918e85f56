/* Removes compares, and the insns that only prepare them.
 *
 * 1. A compare changes only if every reader of its flags is known and understood.
 * 2. Floating-point compares are opaque, and their flags answer no question.
 * 3. Whether two conditions agree is decided in question.c alone, within one block.
 * 4. What an instruction does to the flags must be known to the description.
 *
 * Needs known bits, ranges and liveness, which the editor keeps true. */
#include "passes/compare/pass.h"
#include "passes/peephole.h"

extern const struct peephole compare_compare;

static bool visit(struct editor *editor, struct insn *insn) {
  struct compare_state *pass = editor_workspace(editor, &compare_compare, sizeof *pass);
  pass->editor = editor;
  pass->arena = editor->graph->arena;
  const struct graph *graph = pass->editor->graph;
  if (!test_find(&pass->test, graph, insn))
    return use_carry(pass, insn) || defer_compare(pass, insn);
  pass->route_length = 0;
  if (branch_on_count(pass))
    return true;
  if (!test_stands_alone(&pass->test))
    return false;
  values_begin(&pass->values, graph, insn->block);
  test_ask(&pass->test, &pass->values, insn);
  if (decide_test(pass) || restate_test(pass) || widen_test(pass) || reuse_flags(pass))
    return true;
  pass->route_length = 0;
  return fuse_test(pass) || defer_compare(pass, insn);
}

const struct peephole compare_compare = {
    .rewrites = {"compare.result", "compare.wide-result", "compare.subtraction", "compare.repeated",
                 "compare.neighbour", "compare.direct", "compare.mask-test",
                 "compare.wide-constant", "compare.narrow", "compare.decided", "compare.carry",
                 "compare.and-branch", "compare.deferred", "compare.branch-on-count",
                 "compare.count-register"},
    .operators = UINT64_MAX,
    .apply = visit,
};
