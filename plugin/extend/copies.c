/* Renaming is safe when every reader of the renamed value is reached by that value alone, and the
 * register that takes over is not written on the way. */
#include "extend/copies.h"

enum { MAX_REGION_BLOCKS = 32 };

/* The blocks that a value enters, from the insn behind which `to` stands in for `from`. */
struct region {
  struct editor *editor;
  struct edit *edit;
  struct insn *start;
  reg_id from, to;
  struct block *blocks[MAX_REGION_BLOCKS];
  unsigned block_count;
  struct block *sources[MAX_REGION_BLOCKS + 1]; /* Those that the value leaves. */
  unsigned source_count;
};

static bool listed(struct block *const *blocks, unsigned count, const struct block *block) {
  for (unsigned i = 0; i < count; i++)
    if (blocks[i] == block)
      return true;
  return false;
}

static void rename_reads(const struct region *region, struct insn *insn) {
  struct insn *current = edit_current(region->edit, insn);
  if (!region->edit->failed && insn_reads(current, region->from))
    edit_replace(region->edit, current,
                 editor_select_reading(region->editor, current, region->from, region->to));
}

/* Whether the edit has put an insn into the block that writes either register. */
static bool gains_writer(const struct region *region, const struct block *block) {
  const struct revision *revision = edit_revision(region->edit, block);
  for (unsigned i = 0; revision && i < revision->count; i++) {
    const struct insn *insn = revision->insns[i];
    if (!insn->block && !edit_replaces_with(region->edit, insn) &&
        (insn_writes(insn, region->from) || insn_writes(insn, region->to)))
      return true;
  }
  return false;
}

/* Renames from `first` on, and queues the successors that the value reaches. */
static bool follow(struct region *region, struct block *block, struct insn *first) {
  if (gains_writer(region, block))
    return false;
  for (struct insn *insn = first; insn; insn = insn->next) {
    if (insn_reads(insn, region->from) && (insn->opaque || insn == region->start))
      return false;
    rename_reads(region, insn);
    if (insn_writes(insn, region->from))
      return true;
    if (insn_writes(insn, region->to))
      return !live_after(insn, region->from);
  }
  region->sources[region->source_count++] = block;
  for (unsigned i = 0; i < block->successor_count; i++) {
    struct block *next = block->successors[i]->to;
    if (!live_at_entry(next, region->from) || listed(region->blocks, region->block_count, next))
      continue;
    if (region->block_count == MAX_REGION_BLOCKS)
      return false;
    region->blocks[region->block_count++] = next;
  }
  return true;
}

static bool is_entered_from_within(const struct region *region, const struct block *block) {
  for (unsigned i = 0; i < block->predecessor_count; i++)
    if (block->predecessors[i]->kind == EDGE_IRREGULAR ||
        !listed(region->sources, region->source_count, block->predecessors[i]->from))
      return false;
  return true;
}

static void link_demanded_bits(struct edit *edit, struct block *block, reg_id now, reg_id before) {
  struct arena *arena = edit->graph->arena;
  const unsigned width = edit->graph->word_width;
  const struct expr *mask = expr_const(arena, width, demand_at_entry(block, before));
  edit_link(edit, block, expr_binary(arena, EXPR_AND, width, expr_reg(arena, width, now), mask),
            expr_binary(arena, EXPR_AND, width, expr_reg(arena, width, before), mask));
}

static void rename_readers_behind(struct editor *editor, struct edit *edit, struct insn *start,
                                  reg_id from, reg_id to) {
  if (!live_after(start, from))
    return;
  struct region region = {.editor = editor, .edit = edit, .start = start, .from = from, .to = to};
  bool possible = follow(&region, start->block, start->next);
  for (unsigned i = 0; possible && !edit->failed && i < region.block_count; i++)
    possible = follow(&region, region.blocks[i], region.blocks[i]->first);
  for (unsigned i = 0; possible && i < region.block_count; i++) {
    possible = is_entered_from_within(&region, region.blocks[i]);
    link_demanded_bits(edit, region.blocks[i], to, from);
    if (live_at_entry(region.blocks[i], to))
      link_demanded_bits(edit, region.blocks[i], to, to);
  }
  edit->failed |= !possible;
}

void read_source_instead(struct editor *editor, struct edit *edit, struct insn *insn,
                         reg_id source) {
  const reg_id result = insn_single_set(insn)->target->reg;
  if (result != source) {
    edit->failed |= editor->graph->stage == STAGE_EARLY && register_is_hard(source);
    rename_readers_behind(editor, edit, insn, result, source);
  }
  edit_remove(edit, insn);
}

/* `insn` with its result in another register. */
static struct insn *select_writing(struct editor *editor, const struct insn *insn, reg_id from,
                                   reg_id to) {
  const struct effect *set = insn_set_of(insn, from);
  if (!set || set->implied || insn_writes(insn, to))
    return NULL;
  struct effect effects[INSN_MAX_EFFECTS];
  for (unsigned i = 0; i < insn->effect_count; i++)
    effects[i] = insn->effects[i];
  effects[set - insn->effects].target = expr_rename(editor->graph->arena, set->target, from, to);
  return editor->host->select(editor->host, effects, insn->effect_count);
}

void compute_in_place(struct editor *editor, struct edit *edit, struct insn *insn, reg_id source) {
  const struct expr *result = insn_single_set(insn)->target;
  struct insn *definition = insn_writer_before(insn, source);
  edit->failed |= !definition || result->reg == source || editor->graph->stage == STAGE_EARLY ||
                  live_after(definition, result->reg) ||
                  written_between(definition, insn, result->reg);
  if (edit->failed)
    return;
  edit->keeps_values = false;
  const struct region stretch = {.editor = editor, .edit = edit, .from = source, .to = result->reg};
  edit->failed |= gains_writer(&stretch, insn->block);
  struct insn *current = edit_current(edit, definition);
  edit_replace(edit, current, select_writing(editor, current, source, result->reg));
  for (struct insn *between = definition->next; between != insn; between = between->next)
    rename_reads(&stretch, between);
  rename_readers_behind(editor, edit, insn, source, result->reg);
  edit_remove(edit, insn);
}

void copy_source(struct editor *editor, struct edit *edit, struct insn *insn, reg_id source) {
  const struct expr *result = insn_single_set(insn)->target;
  edit_replace(
      edit, insn,
      editor_select_set(editor, result, expr_reg(editor->graph->arena, result->width, source)));
}
