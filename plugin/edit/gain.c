/* Completes an edit and weighs it. */
#include "edit/editor.h"
#include "support/bits.h"

#include <math.h>

/* An issue slot outweighs a few cycles of latency, most of which the CPU hides. Bytes break ties,
 * except in code that is built for size. */
static const double SLOT_WEIGHT = 32, CYCLE_WEIGHT = 4, BYTE_WEIGHT = 0.5;
static const double SIZE_SLOT_WEIGHT = 1, SIZE_BYTE_WEIGHT = 10;
static const struct cost COPY_COST = {.instructions = 1, .slots = 1, .latency = 1, .bytes = 4};
/* The share of a copy that is left when its source dies: the allocator removes nearly all. */
static const double COALESCED_SHARE = 0.125;

static double weigh(const struct block *block, struct cost cost) {
  if (block->for_size)
    return SIZE_BYTE_WEIGHT * cost.bytes + SIZE_SLOT_WEIGHT * cost.slots;
  return SLOT_WEIGHT * cost.slots + CYCLE_WEIGHT * cost.latency + BYTE_WEIGHT * cost.bytes;
}

double editor_weight(struct editor *editor, const struct block *block, struct insn *insn) {
  if (!insn->priced)
    editor->host->price(editor->host, insn);
  return weigh(block, insn->cost);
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

/* Whether the edited code reads `reg` from position `index` of the revision on. */
static bool live_from(const struct edit *edit, const struct revision *revision, unsigned index,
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

static bool is_dead(const struct edit *edit, const struct revision *revision, unsigned index) {
  const struct insn *insn = revision->insns[index];
  if (!insn_is_pure(insn))
    return false;
  for (unsigned i = 0; i < insn->write_count; i++)
    if (live_from(edit, revision, index + 1, insn->writes[i]))
      return false;
  return true;
}

static void remove_dead_insns(struct edit *edit, const struct revision *revision) {
  for (unsigned index = revision->count; index-- && !edit->failed;)
    if (is_dead(edit, revision, index))
      edit_remove(edit, revision->insns[index]);
}

static bool is_allowed(struct editor *editor, const struct edit *edit,
                       const struct revision *revision, const struct gap *gap, unsigned index) {
  const struct insn *insn = revision->insns[index];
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

/* An opaque reader may count on what the hardware leaves above a narrow result. */
static bool has_demanded_undefined_bits(const struct insn *insn) {
  for (unsigned i = 0; i < insn->effect_count; i++) {
    const struct expr *target = insn->effects[i].target;
    if (insn->effects[i].kind == EFFECT_SET &&
        bit_length(demand_after(insn, target->reg)) > target->width)
      return true;
  }
  return false;
}

/* Before allocation, whether a copy or a tied operand costs an instruction depends on this input
 * living on. */
static reg_id coalescing_input(const struct editor *editor, const struct insn *insn) {
  const reg_id source = insn_copy_source(insn);
  const reg_id input = source != NO_REGISTER ? source : insn->tied;
  return editor->graph->stage == STAGE_EARLY && !insn_writes(insn, input) ? input : NO_REGISTER;
}

static double weight_in_context(const struct block *block, const struct insn *insn, reg_id input,
                                bool input_lives) {
  const double weight = weigh(block, insn->cost);
  if (input == NO_REGISTER)
    return weight;
  if (insn_copy_source(insn) == input)
    return input_lives ? weight : weight * COALESCED_SHARE;
  return input_lives ? weight + weigh(block, COPY_COST) : weight;
}

static double gap_gain(struct editor *editor, const struct edit *edit,
                       const struct revision *revision, const struct gap *gap) {
  const struct block *block = revision->block;
  double gain = 0;
  for (unsigned i = 0; i < gap->added_count; i++) {
    const unsigned index = (unsigned)(gap->added - revision->insns) + i;
    if (!is_allowed(editor, edit, revision, gap, index))
      return -HUGE_VAL;
    const reg_id input = coalescing_input(editor, gap->added[i]);
    gain -= weight_in_context(block, gap->added[i], input,
                              input != NO_REGISTER && live_from(edit, revision, index + 1, input));
  }
  for (struct insn *insn = gap->removed; insn != gap->following; insn = insn->next) {
    if (has_demanded_undefined_bits(insn))
      return -HUGE_VAL;
    editor_weight(editor, block, insn);
    const reg_id input = coalescing_input(editor, insn);
    gain += weight_in_context(block, insn, input, input != NO_REGISTER && live_after(insn, input));
  }
  return gain * block->frequency;
}

double editor_gain(struct editor *editor, struct edit *edit) {
  for (unsigned i = 0; i < edit->revision_count; i++)
    remove_dead_insns(edit, &edit->revisions[i]);
  double gain = edit->failed ? -HUGE_VAL : 0;
  for (unsigned i = 0; i < edit->revision_count && gain > -HUGE_VAL; i++)
    for (struct gap gap = {0}; revision_next_gap(&edit->revisions[i], &gap);)
      gain += gap_gain(editor, edit, &edit->revisions[i], &gap);
  return gain;
}
