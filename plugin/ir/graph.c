/* Blocks, edges and registers. */
#include "ir/graph.h"

#include "support/bits.h"
#include "support/stack.h"

#include <limits.h>

struct graph *graph_create(struct arena *arena, enum stage stage, unsigned word_width) {
  struct graph *graph = ARENA_NEW(arena, struct graph, 1);
  graph->arena = graph->lasting = arena;
  graph->stage = stage;
  graph->word_width = word_width;
  graph->result_flags = NO_REGISTER;
  /* Both arrays are full, as arena_grow takes them to be at a power of two. */
  graph->registers = ARENA_NEW(arena, struct register_info, HARD_REGISTER_LIMIT);
  graph->last_writers = ARENA_NEW(arena, struct insn *, HARD_REGISTER_LIMIT);
  while (graph->register_count < HARD_REGISTER_LIMIT)
    graph->registers[graph->register_count++] =
        (struct register_info){REGISTER_UNUSED, (uint8_t)word_width, 0, -1, BANK_OTHER, false};
  return graph;
}

reg_id graph_add_register(struct graph *graph, enum register_kind kind, unsigned width) {
  ARENA_APPEND(graph->lasting, graph->registers, graph->register_count) =
      (struct register_info){kind, (uint8_t)width, 0, -1, BANK_OTHER, false};
  graph->last_writers =
      (struct insn **)arena_grow(graph->lasting, (void *)graph->last_writers,
                                 graph->register_count - 1, sizeof(struct insn *));
  return graph->register_count - 1;
}

struct block *graph_add_block(struct graph *graph, double frequency) {
  struct block *block = ARENA_NEW(graph->arena, struct block, 1);
  block->index = graph->block_count;
  block->frequency = frequency;
  ARENA_APPEND(graph->arena, graph->blocks, graph->block_count) = block;
  return block;
}

struct flow_edge *graph_add_edge(struct graph *graph, struct block *from, struct block *to,
                                 enum edge_kind kind) {
  struct flow_edge *edge = ARENA_NEW(graph->arena, struct flow_edge, 1);
  *edge = (struct flow_edge){from, to, kind, from->frequency};
  ARENA_APPEND(graph->arena, from->successors, from->successor_count) = edge;
  ARENA_APPEND(graph->arena, to->predecessors, to->predecessor_count) = edge;
  return edge;
}

static void unlist(struct flow_edge **edges, unsigned *count, const struct flow_edge *edge) {
  unsigned kept = 0;
  for (unsigned i = 0; i < *count; i++)
    if (edges[i] != edge)
      edges[kept++] = edges[i];
  *count = kept;
}

void graph_remove_edge(struct graph *graph, struct flow_edge *edge) {
  STACK(struct flow_edge *) doomed = {0};
  STACK_PUSH(graph->arena, doomed) = edge;
  while (doomed.count) {
    edge = doomed.items[--doomed.count];
    unlist(edge->from->successors, &edge->from->successor_count, edge);
    unlist(edge->to->predecessors, &edge->to->predecessor_count, edge);
    for (unsigned i = 0; !edge->to->predecessor_count && i < edge->to->successor_count; i++)
      STACK_PUSH(graph->arena, doomed) = edge->to->successors[i];
  }
}

enum { UNREACHED = INT_MAX };

static void drop_unreached_predecessors(struct block *block) {
  unsigned kept = 0;
  for (unsigned i = 0; i < block->predecessor_count; i++)
    if (block->predecessors[i]->from->index != UNREACHED)
      block->predecessors[kept++] = block->predecessors[i];
  block->predecessor_count = kept;
}

void graph_order_blocks(struct graph *graph) {
  struct block **path = ARENA_NEW(graph->arena, struct block *, graph->block_count);
  struct block **finished = ARENA_NEW(graph->arena, struct block *, graph->block_count);
  unsigned depth = 0;
  unsigned count = 0;
  for (unsigned b = 0; b < graph->block_count; b++)
    graph->blocks[b]->index = UNREACHED;

  /* During the search, a block's index counts the successors that have been tried. */
  path[depth++] = graph->blocks[0];
  path[0]->index = 0;
  while (depth) {
    struct block *block = path[depth - 1];
    if (block->index == block->successor_count) {
      finished[count++] = path[--depth];
      continue;
    }
    struct block *next = block->successors[block->index++]->to;
    if (next->index == UNREACHED) {
      next->index = 0;
      path[depth++] = next;
    }
  }

  graph->block_count = count;
  for (unsigned b = 0; b < count; b++) {
    graph->blocks[b] = finished[count - 1 - b];
    graph->blocks[b]->index = b;
    drop_unreached_predecessors(graph->blocks[b]);
    block_chain(graph, graph->blocks[b]);
  }
  graph_find_dominators(graph);
  graph_find_loops(graph);
}

void block_insert(struct block *block, struct insn *before, struct insn *insn) {
  insn->block = block;
  insn->next = before;
  insn->previous = before ? before->previous : block->last;
  *(insn->previous ? &insn->previous->next : &block->first) = insn;
  *(before ? &before->previous : &block->last) = insn;
}

void block_remove(struct insn *insn) {
  *(insn->previous ? &insn->previous->next : &insn->block->first) = insn->next;
  *(insn->next ? &insn->next->previous : &insn->block->last) = insn->previous;
  insn->block = NULL;
  insn->previous = insn->next = NULL;
}

bool flags_answer(const struct graph *graph, unsigned set_mode, unsigned read_mode,
                  enum expr_code condition) {
  const struct flag_mode *set = &graph->flag_modes[set_mode];
  return set->readable_as & single_bit(read_mode) &&
         set->conditions & graph->flag_modes[read_mode].conditions & condition_bit(condition);
}
