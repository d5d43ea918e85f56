#include "edit/motion.h"

#include "analysis/dependences.h"
#include "analysis/uses.h"
#include "edit/rename.h"
#include "support/bits.h"

/* The most insns that one passes on its way to the edge. */
enum { REACH = 24 };
/* The most blocks that get a copy of one insn. */
enum { MAX_WAYS_IN = 3 };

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

static bool can_be_climbed(const struct flow_edge *edge) {
  const struct insn *last = edge->from->last;
  if (edge->kind == EDGE_TAKEN || edge->kind == EDGE_NOT_TAKEN)
    return !(last->traits & ~(HARMLESS | TRAIT_BARRIER));
  return edge->kind == EDGE_PLAIN && edge->from->successor_count == 1 && last && last->origin &&
         !(last->ends_block &&
           (last->is_call || last->read_count || last->write_count || last->call_clobbers));
}

bool can_be_left_upwards(const struct block *block) {
  if (block->predecessor_count == 1)
    return can_be_crossed(block->predecessors[0]);
  for (unsigned i = 0; i < block->predecessor_count; i++)
    if (i == MAX_WAYS_IN || !can_be_climbed(block->predecessors[i]))
      return false;
  return block->predecessor_count;
}

/* Copies are selected afresh, and so must be understood. */
static bool can_be_copied(const struct insn *insn) {
  return !insn->opaque && !insn->traits && insn_single_set(insn);
}

bool can_speculate(struct editor *editor, const struct insn *insn) {
  const struct block *block = insn->block;
  if (insn->traits & ~(unsigned)TRAIT_FIXED_NAMES || insn->call_clobbers ||
      insn->position >= REACH || (block->predecessor_count > 1 && !can_be_copied(insn)))
    return false;
  for (unsigned i = 0; i < insn->read_count; i++)
    if (insn->sources[i])
      return false;
  for (const struct insn *earlier = insn->previous; earlier; earlier = earlier->previous)
    if (stays_behind(editor, earlier, insn))
      return false;
  return true;
}

/* Where a hoisted insn goes on each way in: in front of an insn, or at the end if that is null. */
struct landing {
  const struct insn *insn;
  struct insn *anchors[MAX_WAYS_IN];
};

static bool clobbers_live_flags(const struct graph *graph, const struct insn *insn,
                                const struct insn *anchor) {
  for (unsigned i = 0; i < insn->write_count; i++)
    if (insn->writes[i] == graph->result_flags && !live_after(insn, insn->writes[i]))
      return live_before(anchor, insn->writes[i]);
  return false;
}

/* One that clobbers the flags must get in front of the comparison too. */
static bool find_anchor(const struct graph *graph, const struct insn *insn,
                        const struct block *upper, struct insn **anchor) {
  *anchor = upper->last->ends_block ? upper->last : NULL;
  for (struct insn *passed = *anchor; passed; passed = passed->previous) {
    if (passed == insn ||
        (passed != upper->last && passed->traits & (TRAIT_BARRIER | TRAIT_FRAME_RELATED)))
      return false;
    for (unsigned i = 0; i < insn->read_count; i++)
      if (insn_writes(passed, insn->reads[i]))
        return false;
    *anchor = passed;
    if (!clobbers_live_flags(graph, insn, passed))
      return true;
  }
  return !*anchor;
}

/* Whether what the insn passes, the other side of a jump, or its own block has a use for `reg`. */
static bool is_wanted_above(const struct editor *editor, const struct landing *landing,
                            reg_id reg) {
  const struct insn *insn = landing->insn;
  for (unsigned p = 0; p < insn->block->predecessor_count; p++) {
    const struct block *upper = insn->block->predecessors[p]->from;
    if (!editor_may_write(editor, upper, reg))
      return true;
    for (unsigned i = 0; i < upper->successor_count; i++) {
      const struct block *next = upper->successors[i]->to;
      if (live_at_entry(next, reg) &&
          !(next == insn->block && insn_reads(insn, reg) && insn_writes(insn, reg)))
        return true;
    }
    const struct insn *anchor = landing->anchors[p];
    if (anchor && insn_writes(insn, reg) && !live_after(insn, reg)) {
      if (live_before(anchor, reg))
        return true;
      continue;
    }
    for (const struct insn *passed = anchor; passed; passed = passed->next)
      if (insn_reads(passed, reg) || insn_writes(passed, reg))
        return true;
  }
  return false;
}

static reg_id free_register(const struct editor *editor, const struct landing *landing,
                            const struct live_range *range) {
  const struct graph *graph = editor->graph;
  const struct insn *insn = range->start;
  const enum register_kind kind = graph->registers[range->reg].kind;
  const uint64_t suitable = kind == REGISTER_GENERAL ? graph->base_registers : UINT64_MAX;
  for (uint64_t rest = insn->block->writable_registers & suitable; rest; rest &= rest - 1) {
    const reg_id reg = trailing_zeros(rest);
    if (graph->registers[reg].kind == kind && !insn_writes(insn, reg) &&
        !is_wanted_above(editor, landing, reg) && !written_between(NULL, insn, reg) &&
        !live_range_sees_write(range, reg) &&
        (!range->use_count || !written_between(insn, range->uses[range->use_count - 1], reg)))
      return reg;
  }
  return NO_REGISTER;
}

static struct insn *reading(struct editor *editor, struct insn *use, reg_id from, reg_id to,
                            bool is_motion) {
  if (use->traits & (TRAIT_FIXED_NAMES | TRAIT_FRAME_RELATED))
    return NULL;
  if (!is_motion)
    return select_renamed(editor, use, &(struct renaming){from, to, true, false}, 1);
  struct insn *copy = insn_copy(editor->graph, use);
  insn_rename(editor->graph, copy, from, to, false);
  return copy;
}

/* In a loop of one block, the next trip's result would overwrite this one's there. */
static bool is_behind_landing(const struct landing *landing, const struct insn *use) {
  for (unsigned way = 0; way < use->block->predecessor_count; way++) {
    const struct insn *anchor = landing->anchors[way];
    if (anchor && anchor->block == use->block && anchor->position <= use->position)
      return true;
  }
  return false;
}

/* Has the readers of the result take it from a free register, and gives that. */
static reg_id rename_readers(struct editor *editor, struct edit *edit,
                             const struct landing *landing, struct insn *insn, reg_id reg) {
  const enum register_kind kind = editor->graph->registers[reg].kind;
  struct live_range range;
  const bool is_local = (kind == REGISTER_GENERAL || kind == REGISTER_FLAGS) &&
                        !(insn->traits & TRAIT_FIXED_NAMES) && live_range_find(&range, insn, reg) &&
                        !range.block_count;
  const reg_id spare = is_local ? free_register(editor, landing, &range) : NO_REGISTER;
  edit->failed |= spare == NO_REGISTER ||
                  (range.use_count && is_behind_landing(landing, range.uses[range.use_count - 1]));
  for (unsigned i = 0; !edit->failed && i < range.use_count; i++)
    edit_replace(edit, range.uses[i],
                 reading(editor, range.uses[i], reg, spare, insn->block->predecessor_count == 1));
  return spare;
}

static void land(struct edit *edit, const struct landing *landing, unsigned way,
                 struct insn *added) {
  if (landing->anchors[way])
    edit_insert_before(edit, landing->anchors[way], added);
  else
    edit_insert_at_end(edit, landing->insn->block->predecessors[way]->from, added);
}

/* An invariant says that the result now arrives with the block's other inputs. */
static void copy_upwards(struct editor *editor, struct edit *edit, const struct landing *landing,
                         struct insn *insn, reg_id from, reg_id to) {
  const struct effect *set = insn_single_set(insn);
  const struct expr *target = expr_rename(editor->graph->arena, set->target, from, to);
  edit->failed |= from != NO_REGISTER && from != set->target->reg;
  edit_remove(edit, insn);
  for (unsigned way = 0; way < insn->block->predecessor_count && !edit->failed; way++)
    land(edit, landing, way, editor_select_changed(editor, insn, set, target, set->value));
  edit_add_invariant(edit, insn->block, target, set->value);
}

void edit_hoist(struct editor *editor, struct edit *edit, struct insn *insn) {
  const struct block *block = insn->block;
  struct landing landing = {.insn = insn};
  for (unsigned way = 0; way < block->predecessor_count; way++)
    edit->failed |=
        !find_anchor(editor->graph, insn, block->predecessors[way]->from, &landing.anchors[way]);
  reg_id from = NO_REGISTER, to = NO_REGISTER;
  for (unsigned i = 0; i < insn->write_count && !edit->failed; i++) {
    if (!is_wanted_above(editor, &landing, insn->writes[i]))
      continue;
    edit->failed |= from != NO_REGISTER;
    from = insn->writes[i];
    to = rename_readers(editor, edit, &landing, insn, from);
  }
  if (edit->failed)
    return;
  if (block->predecessor_count > 1) {
    copy_upwards(editor, edit, &landing, insn, from, to);
    return;
  }
  struct insn *copy = edit_take(edit, insn);
  insn_rename(editor->graph, copy, from, to, true);
  land(edit, &landing, 0, copy);
}
