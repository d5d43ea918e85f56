/* Fold an extension or a sum into every insn that reads it.
 *
 *   before:  agr  r1,r6                after:  l    r4,0(r1,r6)
 *            l    r4,0(r1)                     st   r2,0(r1,r6)
 *            st   r2,0(r1)
 *
 * Or move an insn past a branch, when only a colder way out reads its result.
 *
 *   before:  clrldi r10,r10,32         after:  blt    skip
 *            blt    skip                       clrldi r10,r10,32
 *
 * Both are safe while the insn's inputs are unchanged, and it neither loads nor traps. */
#include "extend/placement.h"

#include "extend/readers.h"

/* Frequencies are guesses, and the scheduler may have moved the insn up to hide its latency. */
static const double COLDER_SHARE = 0.8;

static bool is_leaf(const struct expr *expr) {
  return expr->code == EXPR_REG || expr->code == EXPR_CONST;
}

static const struct effect *general_set(const struct graph *graph, const struct insn *insn) {
  const struct effect *set = insn_single_set(insn);
  return set && graph->registers[set->target->reg].kind == REGISTER_GENERAL ? set : NULL;
}

bool fold_into_readers(struct editor *editor, struct insn *insn) {
  const struct effect *set = general_set(editor->graph, insn);
  const struct expr *value = set ? set->value : NULL;
  if (!value || editor->graph->stage == STAGE_EARLY ||
      (value->code != EXPR_PLUS && value->code != EXPR_ZERO_EXTEND &&
       value->code != EXPR_SIGN_EXTEND) ||
      !is_leaf(value->operand[value->operand_count - 1]) || expr_contains(value, EXPR_MEM) ||
      expr_contains(value, EXPR_OTHER))
    return false;
  struct edit edit = edit_begin(editor->graph);
  edit.keeps_values = true;
  redirect_readers(editor, &edit, insn, set->target->reg, value, 0);
  edit_remove(&edit, insn);
  return editor_commit(editor, &edit, REWRITE_EXTEND_FOLDED);
}

static bool can_move(const struct expr *value) {
  for (unsigned i = 0; i < value->operand_count; i++)
    if (!can_move(value->operand[i]))
      return false;
  return value->code != EXPR_MEM && value->code != EXPR_OTHER && !value->flag_mode &&
         (value->code < EXPR_DIV || value->code > EXPR_UMOD);
}

static bool reaches_exit_unread(const struct insn *insn, reg_id result) {
  for (const struct insn *later = insn->next; later; later = later->next) {
    if (later->is_call || insn_reads(later, result) || insn_writes(later, result))
      return false;
    for (unsigned i = 0; i < insn->read_count; i++)
      if (insn_writes(later, insn->reads[i]))
        return false;
  }
  return true;
}

/* The one successor that reads `reg`, if nothing else leads to it. */
static struct block *sole_reading_successor(const struct block *block, reg_id reg) {
  struct block *found = NULL;
  for (unsigned i = 0; i < block->successor_count; i++) {
    const struct flow_edge *edge = block->successors[i];
    if (!live_at_entry(edge->to, reg))
      continue;
    if (found || edge->kind == EDGE_IRREGULAR || edge->to->predecessor_count != 1)
      return NULL;
    found = edge->to;
  }
  return found;
}

bool sink_to_readers(struct editor *editor, struct insn *insn) {
  const struct block *block = insn->block;
  const struct effect *set = general_set(editor->graph, insn);
  if (!set || block->successor_count != 2 || !can_move(set->value))
    return false;
  struct block *colder = sole_reading_successor(block, set->target->reg);
  if (!colder || colder->frequency > COLDER_SHARE * block->frequency ||
      !reaches_exit_unread(insn, set->target->reg))
    return false;
  struct edit edit = edit_begin(editor->graph);
  edit.keeps_values = true;
  edit_remove(&edit, insn);
  edit_insert_at_start(&edit, colder,
                       editor->host->select(editor->host, insn->effects, insn->effect_count));
  link_stand_in(&edit, colder, set->target->reg, set->value, 0);
  return editor_commit(editor, &edit, REWRITE_EXTEND_SUNK);
}
