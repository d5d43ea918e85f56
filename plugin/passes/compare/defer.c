/* Moves a compare whose flags cross into a join from the blocks before it into the join. Each of
 * those can then compare and branch in one insn, and only the paths that need the flags pay.
 *
 *   before:  clr r0,r1           after:  clrjne r0,r1,differ
 *            jne differ                  ...
 *            ...                 differ: clr r0,r1
 *   differ:  locrh ...                   locrh ...
 *
 * Safe when every way into the join ends in the same compare, of registers that stay as they are.
 */
#include "passes/compare/source.h"

enum { JOIN_LIMIT = 32 };

static bool outlasts(const struct insn *compare, const struct expr *operand) {
  return operand->code == EXPR_CONST ||
         (operand->code == EXPR_REG && !written_between(compare, NULL, operand->reg));
}

/* Fuses the compare that ends the edge's block, if it is the same as `model`. */
static bool fuse_before(struct editor *editor, struct edit *edit, const struct flow_edge *edge,
                        const struct effect *model) {
  const reg_id flags = model->target->reg;
  struct insn *branch = edge->from->last;
  struct insn *compare = branch && sole_branch(branch) ? insn_writer_before(branch, flags) : NULL;
  const struct effect *set = compare ? insn_single_set(compare) : NULL;
  const struct expr *left = model->value->operand[0];
  const struct expr *right = model->value->operand[1];
  if (!set || !expr_equal(set->value, model->value) || !insn_reads(branch, flags) ||
      read_between(compare, branch, flags) || !outlasts(compare, left) || !outlasts(compare, right))
    return false;
  for (unsigned i = 0; i < edge->from->successor_count; i++)
    if (edge->from->successors[i] != edge && live_at_entry(edge->from->successors[i]->to, flags))
      return false;
  const struct reader reader = {.insn = branch,
                                .condition = condition_read(edit->graph, branch, set)};
  if (!reader.condition)
    return false;
  edit_replace(edit, branch, select_reader(editor, &reader, reader.condition->code, left, right));
  edit_remove(edit, compare);
  return !edit->failed;
}

/* Flags that go on to another join meet those of other compares there. */
static bool uses_up(const struct block *block, reg_id flags) {
  return live_at_entry(block, flags) &&
         (!live_at_exit(block, flags) || block_writes_register(block, flags));
}

/* Claims that the old flags tell each reader in the join what the operands would. */
static bool relate_readers(struct edit *edit, struct block *join, const struct effect *compare) {
  struct arena *arena = edit->graph->arena;
  const reg_id flags = compare->target->reg;
  for (const struct insn *insn = join->first; insn; insn = insn->next) {
    if (insn_reads(insn, flags)) {
      const struct expr *read = condition_read(edit->graph, insn, compare);
      if (!read)
        return false;
      const struct expr *const *operands = compare->value->operand;
      edit_add_invariant(
          edit, join, expr_const(arena, 1, 1),
          expr_binary(arena, EXPR_EQ, 1,
                      expr_binary(arena, read->code, 1, read->operand[0], read->operand[1]),
                      expr_binary(arena, read->code, 1, operands[0], operands[1])));
    }
    if (insn_writes(insn, flags))
      break;
  }
  return true;
}

/* A compare that is still made three times in four is not worth its bytes. */
static bool is_colder(const struct block *join) {
  return join->predecessor_count > 1 ||
         4 * join->frequency <= 3 * join->predecessors[0]->from->frequency;
}

static bool defer_compare(struct editor *editor, struct insn *insn) {
  const struct effect *set = compare_effect(insn);
  if (!set || !insn_single_set(insn) || written_between(insn, NULL, set->target->reg))
    return false;
  for (unsigned s = 0; s < insn->block->successor_count; s++) {
    struct block *join = insn->block->successors[s]->to;
    if (!uses_up(join, set->target->reg) || join->predecessor_count > JOIN_LIMIT ||
        join->predecessors[0]->from != insn->block || !is_colder(join))
      continue;
    struct edit edit = edit_begin(editor->graph);
    for (unsigned p = 0; p < join->predecessor_count && !edit.failed; p++)
      edit.failed = !fuse_before(editor, &edit, join->predecessors[p], set);
    if (edit.failed || !relate_readers(&edit, join, set))
      continue;
    edit_insert_at_start(&edit, join, editor_select_set(editor, set->target, set->value));
    if (editor_commit(editor, &edit, "compare.deferred"))
      return true;
  }
  return false;
}

const struct peephole compare_defer = {
    .rewrites = {"compare.deferred"},
    .operators = OPERATOR(COMPARE),
    .apply = defer_compare,
};
