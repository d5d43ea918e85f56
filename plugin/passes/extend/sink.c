#include "passes/extend/sink.h"
#include "passes/extend/readers.h"
static const double COLDER_SHARE = 0.8;
static const struct effect *general_set(const struct graph *graph, const struct insn *insn) {
  const struct effect *set = insn_single_set(insn);
  return set && graph->registers[set->target->reg].kind == REGISTER_GENERAL ? set : NULL;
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

static bool sink_to_readers(struct editor *editor, struct insn *insn) {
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
  edit_insert_at_start(&edit, colder, editor_select(editor, insn->effects, insn->effect_count));
  relate_stand_in(&edit, colder, set->target->reg, set->value, 0);
  return editor_commit(editor, &edit, "extend.sunk");
}

/* From the end of each block, so that an insn can follow its readers down. */
void sink_results(struct editor *editor) {
  for (unsigned b = 0; b < editor->graph->block_count; b++) {
    const struct block *block = editor->graph->blocks[b];
    for (struct insn *insn = block->last; insn;) {
      struct insn *previous = insn->previous;
      sink_to_readers(editor, insn);
      insn = previous && !previous->block ? NULL : previous;
    }
  }
}
