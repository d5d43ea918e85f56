/* 1. Before allocation the life of a hard register does not grow, and no register is written that
 * GCC might not have saved.
 * 2. Before allocation, flags and their kin are not kept alive across a further edge, store or
 * opaque insn. If-conversion, splits and the prologue put code in those places, and take the flags
 * to be dead; -favoid-store-forwarding does so behind loads too. Hard ones that cross an edge
 * already change only to a plain compare that feeds branches.
 * 3. A new clobber is of a dead register.
 * 4. An insn stays if bits that it leaves undefined are demanded, since their reader may count on
 * what the machine leaves. */
#include "edit/laws.h"

#include "support/bits.h"

static bool is_allocatable_hard(const struct graph *graph, reg_id reg) {
  return register_is_hard(reg) && graph->registers[reg].kind == REGISTER_GENERAL;
}

bool editor_may_read(const struct editor *editor, const struct insn *position, reg_id reg) {
  return editor->graph->stage == STAGE_LATE || !is_allocatable_hard(editor->graph, reg) ||
         live_before(position, reg);
}

static bool writes_plainly(const struct block *block, reg_id reg) {
  for (const struct insn *insn = block->first; insn; insn = insn->next)
    if (!insn->opaque && insn_writes(insn, reg))
      return true;
  return false;
}

/* A register that the caller keeps may look dead on a path that never returns, where only the
 * unwinder wants it. */
bool editor_may_write(const struct editor *editor, const struct block *block, reg_id reg) {
  const struct graph *graph = editor->graph;
  if (!register_is_hard(reg))
    return true;
  const uint64_t free = graph->stage == STAGE_LATE        ? block->writable_registers
                        : is_allocatable_hard(graph, reg) ? 0
                                                          : graph->scratch_registers;
  return free & single_bit(reg) || writes_plainly(block, reg);
}

reg_id editor_scratch(struct editor *editor, const struct insn *first, const struct insn *last,
                      unsigned width, uint64_t avoid) {
  const struct graph *graph = editor->graph;
  if (graph->stage == STAGE_EARLY)
    return editor->host->new_pseudo(editor->host, width, 0);
  /* From the top, since register 0 cannot hold an address on either machine. */
  for (reg_id reg = HARD_REGISTER_LIMIT; reg--;)
    if (graph->scratch_registers & first->block->writable_registers & ~avoid & single_bit(reg) &&
        is_allocatable_hard(graph, reg) && !live_before(first, reg) &&
        (first == last || !(insn_writes(first, reg) || written_between(first, last, reg))))
      return reg;
  return NO_REGISTER;
}

/* Whether each successor that read `reg` on entry now begins by setting it. */
static bool set_afresh_on_exit(const struct edit *edit, const struct block *block, reg_id reg) {
  for (unsigned s = 0; s < block->successor_count; s++) {
    const struct revision *next = edit_revision(edit, block->successors[s]->to);
    const struct insn *first = next && next->count ? next->insns[0] : NULL;
    if (live_at_entry(block->successors[s]->to, reg) &&
        !(first && insn_set_of(first, reg) && !insn_reads(first, reg)))
      return false;
  }
  return block->successor_count;
}

bool live_from(const struct edit *edit, const struct revision *revision, unsigned index,
               reg_id reg) {
  for (; index < revision->count; index++) {
    if (insn_reads(revision->insns[index], reg))
      return true;
    if (insn_writes(revision->insns[index], reg))
      return false;
  }
  return (live_at_exit(revision->block, reg) && !set_afresh_on_exit(edit, revision->block, reg)) ||
         edit_invariants_read_at_exit(edit, revision->block, reg);
}

static bool is_flags_or_kin(const struct graph *graph, reg_id reg) {
  return graph->registers[reg].kind == REGISTER_FLAGS ||
         graph->registers[reg].kind == REGISTER_SPECIAL;
}

static bool keeps_flags_alive(const struct graph *graph, const struct block *block,
                              const struct expr *expr) {
  for (unsigned i = 0; i < expr->operand_count; i++)
    if (keeps_flags_alive(graph, block, expr->operand[i]))
      return true;
  return expr->code == EXPR_REG && is_flags_or_kin(graph, expr->reg) &&
         !live_at_entry(block, expr->reg);
}

/* Whether the flags that the revision's insn reads now live across a fence that they did not. */
static bool lengthens_flags(const struct graph *graph, const struct revision *revision,
                            unsigned index) {
  const struct insn *reader = revision->insns[index];
  for (unsigned r = 0; r < reader->read_count; r++) {
    const reg_id reg = reader->reads[r];
    for (unsigned i = is_flags_or_kin(graph, reg) ? index : 0;
         i-- && !insn_writes(revision->insns[i], reg);) {
      const struct insn *fence = revision->insns[i];
      const struct insn *old = fence->block ? fence : fence->copy_of;
      if ((insn_may_write_memory(fence) || (graph->expands_loads && fence->traits & TRAIT_LOADS)) &&
          (!old || !live_after(old, reg)))
        return true;
    }
  }
  return false;
}

/* A block that has one way in and branches again is neither an arm nor a join to if-conversion. */
static bool feeds_only_branches(const struct block *block, reg_id flags) {
  for (unsigned i = 0; i < block->successor_count; i++) {
    const struct block *next = block->successors[i]->to;
    if (live_at_entry(next, flags) &&
        (next->predecessor_count != 1 || next->successor_count != 2 ||
         (!block_writes_register(next, flags) && !feeds_only_branches(next, flags))))
      return false;
  }
  return true;
}

static bool upsets_crossing_flags(const struct edit *edit, const struct revision *revision,
                                  unsigned index) {
  const struct insn *insn = revision->insns[index];
  const reg_id flags = edit->graph->result_flags;
  if (flags == NO_REGISTER || !insn_set_of(insn, flags))
    return false;
  while (++index < revision->count)
    if (insn_writes(revision->insns[index], flags))
      return false;
  return live_from(edit, revision, index, flags) &&
         !(insn_single_set(insn) && feeds_only_branches(revision->block, flags));
}

static bool may_add(struct editor *editor, const struct edit *edit, const struct revision *revision,
                    const struct gap *gap, unsigned index) {
  const struct insn *insn = revision->insns[index];
  if (insn->copy_of) {
    for (unsigned i = 0; i < insn->write_count; i++)
      if (insn->writes[i] != insn->copy_of->writes[i] &&
          !editor_may_write(editor, revision->block, insn->writes[i]))
        return false;
    return true;
  }
  const struct insn *position = gap->removed ? gap->removed : revision->block->last;
  for (unsigned i = 0; i < insn->read_count; i++)
    if (position && !editor_may_read(editor, position, insn->reads[i]))
      return false;
  for (unsigned i = 0; i < insn->effect_count; i++) {
    const struct effect *effect = &insn->effects[i];
    if (effect->target->code != EXPR_REG)
      continue;
    const reg_id reg = effect->target->reg;
    if (!editor_may_write(editor, revision->block, reg) ||
        (effect->kind == EFFECT_CLOBBER && live_from(edit, revision, index + 1, reg)))
      return false;
    if (!register_is_hard(reg) && effect->target->width > editor->graph->registers[reg].width &&
        !editor->host->can_widen(editor->host, reg))
      return false;
  }
  return true;
}

static bool has_demanded_undefined_bits(const struct insn *insn) {
  for (unsigned i = 0; i < insn->effect_count; i++) {
    const struct expr *target = insn->effects[i].target;
    const unsigned defined = insn->effects[i].kind == EFFECT_CLOBBER ? 0 : target->width;
    if (expr_location(target) != NO_REGISTER &&
        bit_length(demand_after(insn, target->reg)) > defined)
      return true;
  }
  return false;
}

static bool gap_obeys_laws(struct editor *editor, const struct edit *edit,
                           const struct revision *revision, const struct gap *gap) {
  const bool is_early = editor->graph->stage == STAGE_EARLY;
  for (unsigned i = 0; i < gap->added_count; i++) {
    const unsigned index = (unsigned)(gap->added - revision->insns) + i;
    if (!may_add(editor, edit, revision, gap, index) ||
        (is_early && upsets_crossing_flags(edit, revision, index)))
      return false;
  }
  for (const struct insn *insn = gap->removed; insn != gap->following; insn = insn->next)
    if (has_demanded_undefined_bits(insn) && !(edit->saved_cycles > 0 && edit_is_motion(edit)))
      return false;
  return true;
}

bool obeys_laws(struct editor *editor, const struct edit *edit) {
  const struct graph *graph = editor->graph;
  const bool is_early = graph->stage == STAGE_EARLY;
  for (unsigned i = 0; i < edit->invariant_count && is_early; i++)
    if (keeps_flags_alive(graph, edit->invariants[i].block, edit->invariants[i].after))
      return false;
  for (const struct revision *revision = edit->revisions;
       revision < edit->revisions + edit->revision_count; revision++) {
    for (struct gap gap = {0}; revision_next_gap(revision, &gap);)
      if (!gap_obeys_laws(editor, edit, revision, &gap))
        return false;
    for (unsigned i = 0; i < revision->count && is_early; i++)
      if (lengthens_flags(graph, revision, i))
        return false;
  }
  return true;
}
