/* Keep preserved registers off the paths that make no call, so that the prologue, which is placed
 * next, can stay off them too.
 *
 *   before:  mr   r31,r3                after:  lwz  r9,0(r3)
 *            lwz  r9,0(r31)                     beq  slow
 *            beq  slow                          ...
 *            ...                          slow: mr   r31,r3
 *      slow: bl   grow                          bl   grow
 *
 * The blocks of those paths are the fast region. The part of a web that lies in it moves to a
 * scratch register, with a copy at each edge where the rest of the web takes over. */
#include "passes/registers/shrink-wrap.h"

#include "edit/readers.h"
#include "passes/registers/recolour.h"
#include "support/bitmap.h"

enum { SAVE_AND_RESTORE = 2, FRAME_INSNS = 3 };

const char SHRINK_WRAPPED[] = "registers.shrink-wrap",
           SAVED_TOGETHER[] = "registers.saved-together";

struct region {
  struct editor *editor;
  uint64_t *is_fast; /* By block. */
  double share;      /* Of the calls, those that never leave it. */
};

static bool needs_frame(const struct graph *graph, const struct block *block) {
  for (const struct insn *insn = block->first; insn; insn = insn->next) {
    const bool leaves = insn->is_call && block->successor_count == 1 &&
                        !block->successors[0]->to->successor_count && insn->ends_block;
    if (insn->origin && !leaves && (insn->is_call || insn_reads(insn, graph->stack_pointer)))
      return true;
  }
  return !block->origin;
}

static const struct block *outermost_header(const struct block *block) {
  const struct flow_loop *loop = block->loop;
  while (loop && loop->parent)
    loop = loop->parent;
  return loop ? loop->header : block;
}

static bool is_exit(const struct block *block) {
  return !block->successor_count && block->last && !block->last->origin;
}

/* A loop is in the region whole or not at all, so that no copy runs more than once. */
static unsigned find_region(struct region *region) {
  const struct graph *graph = region->editor->graph;
  uint64_t *is_slow = bitmap_create(graph->arena, graph->block_count);
  for (unsigned b = 0; b < graph->block_count; b++)
    if (needs_frame(graph, graph->blocks[b]))
      bitmap_add(is_slow, outermost_header(graph->blocks[b])->index);
  /* For a block outside loops, or a loop as a whole: the calls that come there with no frame. */
  double *arrivals = ARENA_NEW(graph->arena, double, graph->block_count);
  arrivals[0] = 1;
  for (unsigned b = 0; b < graph->block_count; b++) {
    const struct block *block = graph->blocks[b], *header = outermost_header(block);
    double entries = header->loop ? 0 : header->frequency;
    for (unsigned i = 0; header->loop && i < header->loop->entry_count; i++)
      entries += header->loop->entries[i]->frequency;
    for (unsigned i = 0;
         i < block->successor_count && !bitmap_has(is_slow, header->index) && entries > 0; i++) {
      const struct block *next = outermost_header(block->successors[i]->to);
      arrivals[next->index] +=
          next == header ? 0 : arrivals[header->index] * block->successors[i]->frequency / entries;
    }
  }
  uint64_t *returns = bitmap_create(graph->arena, graph->block_count);
  for (unsigned b = graph->block_count; b--;) {
    const struct block *block = graph->blocks[b], *header = outermost_header(block);
    bool reaches_exit = is_exit(block);
    for (unsigned i = 0; i < block->successor_count; i++)
      reaches_exit |= bitmap_has(returns, outermost_header(block->successors[i]->to)->index);
    if (reaches_exit && arrivals[header->index] > 0 && !bitmap_has(is_slow, header->index))
      bitmap_add(returns, header->index);
    region->share = is_exit(block) ? arrivals[b] : region->share;
  }
  unsigned count = 0;
  for (unsigned b = 0; b < graph->block_count; b++)
    count += bitmap_has(returns, outermost_header(graph->blocks[b])->index) &&
             bitmap_add(region->is_fast, b);
  return count;
}

static bool is_fast(const struct region *region, const struct block *block) {
  return bitmap_has(region->is_fast, block->index);
}

static bool is_border(const struct web *web, const struct flow_edge *edge) {
  for (unsigned i = 0; i < web->borders.count; i++)
    if (web->borders.items[i] == edge)
      return true;
  return false;
}

/* A copy goes at the slow end of a border, so that end's other edges must agree with it. Gives the
 * registers that it could not use. */
static uint64_t taken_at(const struct region *region, const struct web *web,
                         const struct flow_edge *edge) {
  if (edge->kind == EDGE_IRREGULAR)
    return UINT64_MAX;
  if (is_fast(region, edge->from)) {
    for (unsigned i = 0; i < edge->to->predecessor_count; i++)
      if (!is_border(web, edge->to->predecessors[i]))
        return UINT64_MAX;
    return 0;
  }
  const struct insn *last = edge->from->last;
  if (!last || (last->ends_block && insn_writes(last, web->reg)))
    return UINT64_MAX;
  return live_hard_registers_after(last) |
         (last->ends_block
              ? insn_hard_writes(last) | hard_registers_of(last->reads, last->read_count)
              : 0);
}

static void add_copies(const struct region *region, struct edit *edit, const struct web *web,
                       reg_id scratch) {
  const struct graph *graph = edit->graph;
  const struct expr *inside = expr_reg(graph->arena, graph->word_width, scratch);
  const struct expr *outside = expr_reg(graph->arena, graph->word_width, web->reg);
  uint64_t *has_copy[] = {bitmap_create(graph->arena, graph->block_count),
                          bitmap_create(graph->arena, graph->block_count)};
  for (unsigned i = 0; i < web->borders.count; i++) {
    const struct flow_edge *edge = web->borders.items[i];
    if (is_fast(region, edge->to) && bitmap_add(has_copy[0], edge->from->index))
      edit_insert_at_end(edit, edge->from, editor_select_set(region->editor, inside, outside));
    if (is_fast(region, edge->from) && bitmap_add(has_copy[1], edge->to->index)) {
      edit_insert_at_start(edit, edge->to, editor_select_set(region->editor, outside, inside));
      relate_demanded(edit, edge->to, scratch, web->reg);
      relate_demanded(edit, edge->to, scratch, scratch);
    }
  }
}

static bool move_to_scratch(const struct region *region, struct insn *writer, reg_id reg,
                            double spared) {
  struct editor *editor = region->editor;
  const struct graph *graph = editor->graph;
  struct web web = {reg, NO_REGISTER, true, FAST_REGION_LIMIT, .region = region->is_fast};
  if (!web_find(&web, graph, writer->block, writer))
    return false;
  uint64_t avoid = ~(graph->scratch_registers & graph->base_registers);
  for (unsigned i = 0; i < web.borders.count; i++)
    avoid |= taken_at(region, &web, web.borders.items[i]);
  const reg_id scratch = choose_register(graph, &web, avoid);
  if (scratch == NO_REGISTER)
    return false;
  struct edit edit = edit_recolouring(editor, &(struct recolouring){&web, scratch}, 1);
  add_copies(region, &edit, &web, scratch);
  edit.spared_saves = spared;
  return editor_commit(editor, &edit, SHRINK_WRAPPED);
}

/* Whether the prologue has one place, behind the region's start, that leads to every slow block. */
static bool has_one_slow_entry(const struct region *region) {
  const struct graph *graph = region->editor->graph;
  const struct block *entry = NULL;
  for (unsigned b = 0; b < graph->block_count; b++) {
    const struct block *block = graph->blocks[b];
    if (is_fast(region, block))
      continue;
    entry = entry ? entry : block;
    while (block && block != entry)
      block = block->dominator;
    if (!block)
      return false;
  }
  return true;
}

void prepare_shrink_wrapping(struct editor *editor) {
  const struct graph *graph = editor->graph;
  struct region region = {editor, bitmap_create(graph->arena, graph->block_count), 0};
  const unsigned size = find_region(&region);
  if (!size || size > FAST_REGION_LIMIT)
    return;
  const uint64_t preserved = graph->general_registers & ~graph->scratch_registers;
  uint64_t written = 0;
  for (unsigned b = 1; b < graph->block_count; b++)
    for (const struct insn *insn = is_fast(&region, graph->blocks[b]) ? graph->blocks[b]->first
                                                                      : NULL;
         insn; insn = insn->next)
      written |= insn_hard_writes(insn) & preserved;
  if (!written)
    return;
  const double spared = graph->saves_separately       ? SAVE_AND_RESTORE
                        : has_one_slow_entry(&region) ? (double)FRAME_INSNS / population(written)
                                                      : 0;
  for (unsigned b = 1; b < graph->block_count; b++) {
    const struct block *block = graph->blocks[b];
    for (struct insn *insn = is_fast(&region, block) ? block->first : NULL; insn;) {
      const uint64_t own = insn_hard_writes(insn) & preserved;
      insn = own && move_to_scratch(&region, insn, trailing_zeros(own), spared * region.share)
                 ? block->first
                 : insn->next;
    }
  }
}
