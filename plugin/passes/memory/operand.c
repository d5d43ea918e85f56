/* Folds a load into the one insn that reads it.
 *
 *   before:  l      r1,8(r3)         after:  a  r2,8(r3)
 *            ar     r2,r1
 *
 *   before:  llgc   r1,0(r3)         after:  ic r2,0(r3)
 *            risbgn r2,r1,56,63,0
 *
 * Safe when the address and what memory holds there are unchanged between the two. */
#include "edit/substitute.h"
#include "passes/memory/access.h"
#include "passes/rotate/trace.h"
#include "support/bits.h"

static struct origins trace_register(void *context, const struct expr *leaf) {
  const struct insn *reader = context;
  const struct register_fact fact = fact_before(reader, leaf->reg);
  return origins_source(register_index(reader->reads, reader->read_count, leaf->reg), fact.zeros,
                        fact.ones, UINT64_MAX);
}

/* For a reader that only puts the loaded bits into the low end of its own target. */
static struct insn *select_insertion(struct editor *editor, struct place load,
                                     struct insn *reader) {
  struct arena *arena = editor->graph->arena;
  const struct effect *set = insn_single_set(reader);
  const struct expr *loaded = load.insn->effects->target;
  if (!set || reader->read_count != 2 || set->target->reg == loaded->reg ||
      !insn_reads(reader, set->target->reg) || load.memory->width >= set->target->width ||
      !trace_follows(set->value))
    return NULL;
  struct expr *insert = expr_binary(arena, EXPR_INSERT, set->target->width, set->target, loaded);
  insert->size = load.memory->width;
  const struct origins given = trace(set->value, trace_register, reader);
  const struct origins wanted = trace(insert, trace_register, reader);
  if (given.lost || origins_hash(&given) != origins_hash(&wanted))
    return NULL;
  insert->width = (uint8_t)editor->graph->word_width;
  insert->operand[0] = expr_reg(arena, insert->width, set->target->reg);
  insert->operand[1] = load.memory;
  return editor_select_set(editor, insert->operand[0], insert);
}

static bool fold_load(struct editor *editor, struct insn *insn) {
  const struct place load = loaded_place(insn);
  const struct effect *set = insn->effects;
  struct insn *reader = load.memory && set->kind == EFFECT_SET && !(insn->traits & TRAIT_FRAME_CODE)
                            ? sole_reader(insn, set->target->reg)
                            : NULL;
  if (!reader || reader->opaque || reader->access_count || reader->ends_block ||
      !place_is_undisturbed(load, insn, reader))
    return false;
  /* The load may have overwritten its own base, which is right again once it is gone. */
  for (unsigned i = 0; i < insn->read_count; i++)
    if (written_between(insn, reader, insn->reads[i]))
      return false;
  struct insn *folded = select_insertion(editor, load, reader);
  const char *rewrite = folded ? "memory.insert" : "memory.operand";
  folded = folded ? folded : select_substituted(editor, reader, set->target->reg, set->value);
  if (!folded)
    return false;
  struct edit edit = edit_begin(editor->graph);
  edit.keeps_values = true;
  edit_replace(&edit, reader, folded);
  edit_remove(&edit, insn);
  return editor_commit(editor, &edit, rewrite);
}

const struct peephole memory_operand = {
    .rewrites = {"memory.operand", "memory.insert"},
    .operators = ANY_LOAD,
    .needs_allocation = true,
    .apply = fold_load,
};
