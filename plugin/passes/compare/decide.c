/* Removes a compare whose outcome the facts give. A conditional move becomes a plain one, and a
 * branch goes, with the edge that it never takes. */
#include "passes/compare/source.h"

static void decide_reader(struct compare_state *pass, struct edit *edit,
                          const struct reader *reader) {
  const bool truth = reader->predicate.verdict == VERDICT_TRUE;
  const struct block *block = reader->insn->block;
  if (sole_branch(reader->insn)) {
    edit_remove_edge(edit, block->successors[(block->successors[0]->kind == EDGE_TAKEN) == truth]);
    return;
  }
  struct effect effects[INSN_MAX_EFFECTS];
  reader_effects(pass->arena, reader, expr_const(pass->arena, reader->condition->width, truth),
                 effects);
  edit_replace(edit, reader->insn,
               insn_single_set(reader->insn) ? editor_select(pass->editor, effects, 1) : NULL);
}

static bool decide_test(struct editor *editor, struct insn *insn) {
  struct compare_state *pass = state_of_predicates(editor, insn);
  if (!pass)
    return false;
  const struct test *test = &pass->test;
  for (unsigned i = 0; i < test->reader_count; i++)
    if (test->readers[i].predicate.verdict == VERDICT_OPEN)
      return false;
  struct edit edit = edit_begin(pass->editor->graph);
  for (unsigned i = 0; i < test->reader_count; i++) {
    const struct reader *reader = &test->readers[i];
    decide_reader(pass, &edit, reader);
    struct expr *outcome = expr_copy(pass->arena, reader->condition);
    outcome->width = 1;
    for (unsigned b = 0; b < test->block_count; b++)
      edit_add_invariant(&edit, test->blocks[b],
                         expr_const(pass->arena, 1, reader->predicate.verdict == VERDICT_TRUE),
                         outcome);
  }
  if (test->flags != NO_REGISTER)
    edit_remove(&edit, test->setter);
  return editor_commit(pass->editor, &edit, "compare.decided");
}

const struct peephole compare_decide = {
    .rewrites = {"compare.decided"},
    .operators = ANY_TEST,
    .apply = decide_test,
};
