/* Completes an edit and weighs it. */
#include "edit/crowding.h"
#include "edit/laws.h"

#include <math.h>

/* An issue slot outweighs a few cycles of latency, most of which the CPU hides. Bytes break ties,
 * except in code that is built for size. */
static const double SLOT_WEIGHT = 32, CYCLE_WEIGHT = 4, BYTE_WEIGHT = 0.5;
static const double SIZE_SLOT_WEIGHT = 1, SIZE_BYTE_WEIGHT = 10;
static const struct cost COPY_COST = {.instructions = 1, .slots = 1, .latency = 1, .bytes = 4};
static const struct cost LOAD_COST = {.instructions = 1, .slots = 1, .latency = 4, .bytes = 4};
/* The share of a copy that is left when its source dies: the allocator removes nearly all. */
static const double COALESCED_SHARE = 0.125;

static double weigh(const struct block *block, struct cost cost) {
  if (block->for_size)
    return SIZE_BYTE_WEIGHT * cost.bytes + SIZE_SLOT_WEIGHT * cost.slots;
  return SLOT_WEIGHT * cost.slots + CYCLE_WEIGHT * cost.latency + BYTE_WEIGHT * cost.bytes;
}

double editor_weight(struct editor *editor, const struct block *block, struct insn *insn) {
  return weigh(block, select_assembly(&editor->selector, insn)->cost);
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

/* Before allocation, whether a copy or a tied operand costs an instruction depends on this input
 * living on. */
static reg_id coalescing_input(const struct editor *editor, const struct insn *insn) {
  const reg_id source = insn_copy_source(insn);
  const int tied = insn->assembly->tied;
  const reg_id input = source != NO_REGISTER || tied < 0 ? source : insn->reads[tied];
  return editor->graph->stage == STAGE_EARLY && !insn_writes(insn, input) ? input : NO_REGISTER;
}

bool needs_reload(const struct graph *graph, const struct insn *insn) {
  const struct effect *set =
      graph->stage == STAGE_EARLY && insn->access_count ? insn_single_set(insn) : NULL;
  return set && (set->value->code == EXPR_PLUS || set->value->code == EXPR_MINUS) &&
         set->value->operand[0]->code == EXPR_MEM && set->value->operand[1]->code != EXPR_REG;
}

static double weight_in_context(const struct block *block, const struct insn *insn, reg_id input,
                                bool input_lives) {
  const double weight = weigh(block, insn->assembly->cost);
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
    const reg_id input = coalescing_input(editor, gap->added[i]);
    gain -= needs_reload(editor->graph, gap->added[i]) ? weigh(block, LOAD_COST) : 0;
    gain -= weight_in_context(block, gap->added[i], input,
                              input != NO_REGISTER && live_from(edit, revision, index + 1, input));
  }
  for (struct insn *insn = gap->removed; insn != gap->following; insn = insn->next) {
    select_assembly(&editor->selector, insn);
    const reg_id input = coalescing_input(editor, insn);
    gain += weight_in_context(block, insn, input, input != NO_REGISTER && live_after(insn, input));
    gain += needs_reload(editor->graph, insn) ? weigh(block, LOAD_COST) : 0;
  }
  return gain * block->frequency;
}

double editor_gain(struct editor *editor, struct edit *edit) {
  const bool is_motion = !edit->failed && edit_is_motion(edit);
  const bool is_timed = edit->saved_cycles > 0;
  for (unsigned i = 0; i < edit->revision_count && !is_motion; i++)
    remove_dead_insns(edit, &edit->revisions[i]);
  if (edit->failed || !obeys_laws(editor, edit))
    return -HUGE_VAL;
  double gain = CYCLE_WEIGHT * edit->saved_cycles + SLOT_WEIGHT * edit->spared_saves;
  for (unsigned i = 0; i < edit->revision_count && !is_timed; i++)
    for (struct gap gap = {0}; revision_next_gap(&edit->revisions[i], &gap);)
      gain += gap_gain(editor, edit, &edit->revisions[i], &gap);
  return gain > 0 ? gain - SLOT_WEIGHT * added_spills(editor, edit) : gain;
}
