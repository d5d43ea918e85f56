/* Other functions will rely on these claims, so the checker judges each as an edit that is never
 * made: one that loses the arguments' upper halves, and one that extends the result again. */
#include "passes/extend/interface.h"

#include "support/bits.h"

static struct insn *assignment(struct graph *graph, reg_id reg, const struct expr *value) {
  const struct effect set = {EFFECT_SET, expr_reg(graph->arena, value->width, reg), value, false};
  return insn_create(graph, &set, 1);
}

uint64_t find_word_arguments(struct editor *editor) {
  struct graph *graph = editor->graph;
  const struct insn *entry = graph->blocks[0]->first;
  struct edit edit = edit_begin(graph);
  uint64_t found = 0;
  for (unsigned i = 0; i < entry->abi_extension_count; i++) {
    const reg_id reg = entry->abi_extensions[i].reg;
    if (bit_length(demand_after(entry, reg)) > 32)
      continue;
    found |= single_bit(reg);
    edit_insert_at_end(&edit, entry->block,
                       assignment(graph, reg, expr_reg(graph->arena, 32, reg)));
  }
  return found && !editor_judge(editor, &edit) ? found : 0;
}

/* Every path that returns ends there. */
static struct block *exit_block(const struct graph *graph) {
  for (unsigned b = graph->block_count; --b;) {
    struct block *block = graph->blocks[b];
    if (block->last && !block->last->origin && block->last->ends_block)
      return block;
  }
  return NULL;
}

struct abi_extension find_result_extension(struct editor *editor, reg_id reg) {
  struct graph *graph = editor->graph;
  struct block *exit = exit_block(graph);
  const struct abi_extension unknown = {reg, 0, false};
  if (!exit || !live_at_entry(exit, reg))
    return unknown;
  const struct fact fact = register_fact_read(fact_at_entry(exit, reg), 64);
  struct abi_extension found = {reg, 1, fact.min < 0};
  while (!fact_is_extended(fact, found.width, found.is_signed))
    found.width++;
  if (found.width > 32)
    return unknown;
  const struct expr *narrow = expr_reg(graph->arena, found.width, reg);
  struct edit edit = edit_begin(graph);
  edit_insert_at_start(
      &edit, exit, assignment(graph, reg, expr_extend(graph->arena, found.is_signed, 64, narrow)));
  return editor_judge(editor, &edit) ? unknown : found;
}
