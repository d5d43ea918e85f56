#include "edit/motion.h"

#include "analysis/dependences.h"
#include "analysis/uses.h"
#include "support/bits.h"

/* The most insns that one passes on its way to the edge. */
enum { REACH = 24 };

static const unsigned HARMLESS = TRAIT_FIXED_NAMES | TRAIT_READS_POOL;

bool can_be_crossed(const struct flow_edge *edge) {
  const struct insn *jump = edge->from->last;
  return (edge->kind == EDGE_TAKEN || edge->kind == EDGE_NOT_TAKEN) && edge->to != edge->from &&
         edge->to->predecessor_count == 1 && edge->to->successor_count &&
         !(jump->traits & ~(HARMLESS | TRAIT_BARRIER));
}

static bool stays_behind(struct editor *editor, const struct insn *first,
                         const struct insn *second) {
  return registers_order(first, second) || must_precede(editor->graph, editor->host, first, second);
}

static bool writes_live_in(const struct insn *insn, const struct block *block) {
  for (unsigned i = 0; i < insn->write_count; i++)
    if (live_at_entry(block, insn->writes[i]))
      return true;
  return false;
}

struct flow_edge *sinking_edge(struct editor *editor, const struct insn *insn) {
  const struct block *block = insn->block;
  const struct insn *jump = block->last;
  if (block->successor_count != 2 || insn == jump || insn->call_clobbers ||
      jump->position > insn->position + REACH ||
      insn->traits & ~(HARMLESS | TRAIT_LOADS | TRAIT_MAY_TRAP))
    return NULL;
  const bool wanted_by_first = writes_live_in(insn, block->successors[0]->to);
  struct flow_edge *edge = block->successors[!wanted_by_first];
  if (wanted_by_first == writes_live_in(insn, block->successors[1]->to) || !can_be_crossed(edge) ||
      !has_live_result(insn))
    return NULL;
  for (const struct insn *later = insn->next; later; later = later->next)
    if (registers_order(insn, later))
      return NULL;
  for (const struct insn *later = insn->next; later && later != jump; later = later->next)
    if (must_precede(editor->graph, editor->host, insn, later))
      return NULL;
  return edge;
}

void edit_sink(struct edit *edit, struct insn *insn, const struct flow_edge *edge) {
  edit_insert_at_start(edit, edge->to, edit_take(edit, insn));
}

bool can_speculate(struct editor *editor, const struct insn *insn) {
  if (insn->traits & ~(unsigned)TRAIT_FIXED_NAMES || insn->call_clobbers || insn->position >= REACH)
    return false;
  const struct insn *jump = insn->block->predecessors[0]->from->last;
  for (unsigned i = 0; i < jump->write_count; i++)
    if (insn_reads(insn, jump->writes[i]) ||
        (insn_writes(insn, jump->writes[i]) &&
         (live_after(insn, jump->writes[i]) || live_after(jump, jump->writes[i]))))
      return false;
  for (const struct insn *earlier = insn->previous; earlier; earlier = earlier->previous)
    if (stays_behind(editor, earlier, insn))
      return false;
  return true;
}

/* Whether the jump, its other side, or the insn's own block still wants what `reg` holds above. */
static bool is_wanted_above(const struct insn *insn, reg_id reg) {
  const struct block *upper = insn->block->predecessors[0]->from;
  for (unsigned i = 0; i < upper->successor_count; i++) {
    const struct block *next = upper->successors[i]->to;
    if (live_at_entry(next, reg) &&
        !(next == insn->block && insn_reads(insn, reg) && insn_writes(insn, reg)))
      return true;
  }
  return insn_reads(upper->last, reg);
}

static reg_id free_register(const struct editor *editor, const struct live_range *range) {
  const struct graph *graph = editor->graph;
  const struct insn *insn = range->start;
  const enum register_kind kind = graph->registers[range->reg].kind;
  const uint64_t suitable = kind == REGISTER_GENERAL ? graph->base_registers : UINT64_MAX;
  for (uint64_t rest = graph->scratch_registers & suitable; rest; rest &= rest - 1) {
    const reg_id reg = trailing_zeros(rest);
    if (graph->registers[reg].kind == kind && !is_wanted_above(insn, reg) &&
        !insn_writes(insn->block->predecessors[0]->from->last, reg) && !insn_writes(insn, reg) &&
        !written_between(NULL, insn, reg) && !live_range_sees_write(range, reg) &&
        (!range->use_count || !written_between(insn, range->uses[range->use_count - 1], reg)))
      return reg;
  }
  return NO_REGISTER;
}

static void rename_result(struct editor *editor, struct edit *edit, struct insn *copy, reg_id reg) {
  struct insn *insn = copy->copy_of;
  const enum register_kind kind = editor->graph->registers[reg].kind;
  struct live_range range;
  const bool is_local = (kind == REGISTER_GENERAL || kind == REGISTER_FLAGS) &&
                        !(insn->traits & TRAIT_FIXED_NAMES) && live_range_find(&range, insn, reg) &&
                        !range.block_count;
  const reg_id spare = is_local ? free_register(editor, &range) : NO_REGISTER;
  edit->failed |= spare == NO_REGISTER;
  for (unsigned i = 0; !edit->failed && i < range.use_count; i++) {
    struct insn *use = insn_copy(editor->graph, range.uses[i]);
    edit->failed |= use->traits & (TRAIT_FIXED_NAMES | TRAIT_FRAME_RELATED);
    insn_rename(editor->graph, use, reg, spare, false);
    edit_replace(edit, range.uses[i], use);
  }
  if (!edit->failed)
    insn_rename(editor->graph, copy, reg, spare, true);
}

void edit_hoist(struct editor *editor, struct edit *edit, struct insn *insn) {
  struct insn *copy = edit_take(edit, insn);
  unsigned clashes = 0;
  for (unsigned i = 0; i < insn->write_count && !edit->failed; i++) {
    if (is_wanted_above(insn, insn->writes[i])) {
      edit->failed |= clashes++;
      rename_result(editor, edit, copy, insn->writes[i]);
    }
  }
  edit_insert_at_end(edit, insn->block->predecessors[0]->from, copy);
}
