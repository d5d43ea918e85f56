/* Runs the two solvers: over a whole function, or from where an edit changed it. */
#include "analysis/tables.h"
#include "support/arena.h"
#include "support/bits.h"

/* Time and memory go with the number of slots, which this keeps linear in the function's size. */
enum { SLOTS_PER_INSN = 64, SLOTS_FOR_ANY_FUNCTION = 1 << 16 };

void queue_add(struct block_queue *queue, const struct block *block) {
  const unsigned word = block->index / 64;
  const bool empty = queue->low >= queue->high;
  queue->words[word] |= single_bit(block->index);
  queue->low = empty || word < queue->low ? word : queue->low;
  queue->high = empty || word >= queue->high ? word + 1 : queue->high;
}

bool queue_take(struct block_queue *queue, bool lowest, unsigned *index) {
  while (queue->low < queue->high) {
    const unsigned word = lowest ? queue->low : queue->high - 1;
    const uint64_t bits = queue->words[word];
    if (bits) {
      *index = word * 64 + (lowest ? trailing_zeros(bits) : bit_length(bits) - 1);
      queue->words[word] ^= single_bit(*index);
      return true;
    }
    queue->low += lowest;
    queue->high -= !lowest;
  }
  return false;
}

shared_fact share_fact(const struct facts *facts, shared_fact old, struct register_fact fact) {
  if (old && register_fact_equal(*old, fact))
    return old;
  if (register_fact_equal(fact, register_fact_unknown()))
    return NULL;
  struct register_fact *stored = ARENA_NEW(facts->graph->arena, struct register_fact, 1);
  *stored = fact;
  return stored;
}

struct slot *slots_find(const struct slots *slots, reg_id reg) {
  struct slot *low = slots->items;
  for (unsigned rest = slots->count; rest > 1; rest -= rest / 2)
    low += low[rest / 2].reg <= reg ? rest / 2 : 0;
  return slots->count && low->reg == reg ? low : NULL;
}

void slots_reserve(struct facts *facts, struct slots *slots, unsigned count) {
  if (count <= slots->capacity)
    return;
  const unsigned capacity = count + slots->capacity / 2 + 1;
  struct slot *items = ARENA_NEW(facts->graph->arena, struct slot, capacity);
  for (unsigned i = 0; i < slots->count; i++)
    items[i] = slots->items[i];
  facts->slot_total += capacity - slots->capacity;
  slots->items = items;
  slots->capacity = capacity;
}

static void note_read(struct graph *graph, struct block_facts *table, reg_id reg) {
  unsigned index = table->read_count;
  ARENA_APPEND(graph->arena, table->read, table->read_count) = reg;
  for (; index && table->read[index - 1] > reg; index--)
    table->read[index] = table->read[index - 1];
  table->read[index] = reg;
}

/* With its arrays, in one piece. */
static struct insn_facts *create_insn_facts(struct arena *arena, const struct insn *insn) {
  struct insn_facts *table =
      arena_alloc(arena, sizeof *table + insn->write_count * sizeof *table->written +
                             insn->read_count * (sizeof(uint64_t) + sizeof(shared_fact)));
  table->read_demand = (uint64_t *)(table->written + insn->write_count);
  table->inputs = (shared_fact *)(table->read_demand + insn->read_count);
  for (unsigned i = 0; i < insn->write_count; i++)
    table->written[i].steady = UINT64_MAX;
  return table;
}

/* Gives a new or changed block its tables, and queues it. */
static void admit(struct facts *facts, struct block *block) {
  struct graph *graph = facts->graph;
  if (facts->cell_count < graph->register_count) {
    facts->cell_count = graph->register_count + graph->register_count / 4;
    facts->cells = ARENA_NEW(graph->arena, struct cell, facts->cell_count);
  }
  block->facts->read_count = 0;
  facts->stamp++;
  for (struct insn *insn = block->first; insn; insn = insn->next) {
    if (!insn->facts)
      insn->facts = create_insn_facts(graph->arena, insn);
    for (unsigned i = 0; i < insn->read_count; i++) {
      const reg_id reg = insn->reads[i];
      if (facts->cells[reg].stamp != facts->stamp && !is_fixed(graph, reg))
        note_read(graph, block->facts, reg);
      facts->cells[reg].stamp = facts->stamp;
    }
  }
  queue_add(&facts->backward, block);
  queue_add(&facts->forward, block);
}

static void note_steady_bits(const struct block *block) {
  for (const struct insn *insn = block->first; insn; insn = insn->next)
    for (unsigned i = 0; i < insn->write_count; i++)
      insn->facts->written[i].steady &= insn->facts->written[i].demand;
}

struct facts *facts_solve(struct graph *graph) {
  struct facts *facts = ARENA_NEW(graph->arena, struct facts, 1);
  facts->graph = graph;
  facts->backward.words = ARENA_NEW(graph->arena, uint64_t, graph->block_count / 64 + 1);
  facts->forward.words = ARENA_NEW(graph->arena, uint64_t, graph->block_count / 64 + 1);
  facts->visited.words = ARENA_NEW(graph->arena, uint64_t, graph->block_count / 64 + 1);
  for (unsigned b = 0; b < graph->block_count; b++) {
    struct block *block = graph->blocks[b];
    block->facts = ARENA_NEW(graph->arena, struct block_facts, 1);
    block->facts->owner = facts;
    admit(facts, block);
  }
  const size_t slot_limit = SLOTS_FOR_ANY_FUNCTION + (size_t)SLOTS_PER_INSN * graph->insn_count;
  while (facts->backward.low < facts->backward.high) {
    if (!solve_backward(facts, slot_limit))
      return NULL;
    for (unsigned index = 0; queue_take(&facts->visited, false, &index);)
      if (expose_hidden_effects(graph, graph->blocks[index]))
        admit(facts, graph->blocks[index]);
  }
  for (unsigned b = 0; b < graph->block_count; b++)
    note_steady_bits(graph->blocks[b]);
  return facts;
}

void facts_keep_values(struct facts *facts, bool keep) {
  facts->keeps_values = keep;
  if (keep)
    solve_forward(facts);
}

/* Forgets a register at a block's entry, so that a loop can prove more of it than before. */
static void reopen(struct facts *facts, const struct block *block, reg_id reg) {
  struct slot *slot = slots_find(&block->facts->entry, reg);
  if (!slot)
    return;
  slot->reached = false;
  queue_add(&facts->forward, block);
  for (unsigned i = 0; i < block->predecessor_count; i++) {
    const struct block *from = block->predecessors[i]->from;
    slots_find(&from->facts->exit, reg)->reached = false;
    queue_add(&facts->forward, from);
  }
}

void facts_update(struct facts *facts, const struct edit *edit) {
  facts->update_count++;
  for (unsigned i = 0; i < edit->revision_count; i++)
    admit(facts, edit->revisions[i].block);
  for (unsigned i = 0; i < edit->removed_edge_count; i++)
    queue_add(&facts->forward, edit->removed_edges[i]->to);
  solve_backward(facts, SIZE_MAX);
  for (unsigned index = 0; queue_take(&facts->visited, false, &index);)
    note_steady_bits(facts->graph->blocks[index]);
  if (!facts->keeps_values)
    return;
  for (unsigned i = 0; i < edit->invariant_count; i++)
    if (edit->invariants[i].after->code == EXPR_REG)
      reopen(facts, edit->invariants[i].block, edit->invariants[i].after->reg);
  solve_forward(facts);
}
