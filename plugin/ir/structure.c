/* Dominators and loops, of blocks that are in reverse postorder. */
#include "ir/graph.h"

#include "support/stack.h"

static struct block *common_dominator(struct block *a, struct block *b) {
  while (a != b) {
    if (a->index > b->index)
      a = a->dominator;
    else
      b = b->dominator;
  }
  return a;
}

void graph_find_dominators(const struct graph *graph) {
  for (bool changed = true; changed;) {
    changed = false;
    for (unsigned b = 1; b < graph->block_count; b++) {
      struct block *block = graph->blocks[b];
      struct block *found = NULL;
      for (unsigned i = 0; i < block->predecessor_count; i++) {
        struct block *from = block->predecessors[i]->from;
        if (from->dominator || !from->index)
          found = found ? common_dominator(found, from) : from;
      }
      changed |= found != block->dominator;
      block->dominator = found;
    }
  }
}

/* Walks back from the header's back edges. An inner loop is taken in whole, by its entries. */
static void gather_loop(struct arena *arena, struct block *header) {
  struct flow_loop *loop = header->loop = ARENA_NEW(arena, struct flow_loop, 1);
  loop->header = header;
  STACK(struct flow_edge *) edges = {0};
  for (unsigned i = 0; i < header->predecessor_count; i++)
    STACK_PUSH(arena, edges) = header->predecessors[i];
  while (edges.count) {
    struct flow_edge *edge = edges.items[--edges.count];
    struct block *from = edge->from;
    struct flow_loop *inner = from->loop;
    while (inner && inner->parent)
      inner = inner->parent;
    if (from->index < header->index) {
      ARENA_APPEND(arena, loop->entries, loop->entry_count) = edge;
    } else if (!inner) {
      from->loop = loop;
      for (unsigned i = 0; i < from->predecessor_count; i++)
        STACK_PUSH(arena, edges) = from->predecessors[i];
    } else if (inner != loop) {
      inner->parent = loop;
      for (unsigned i = 0; i < inner->entry_count; i++)
        STACK_PUSH(arena, edges) = inner->entries[i];
    }
  }
}

void graph_find_loops(const struct graph *graph) {
  for (unsigned b = graph->block_count; b--;) {
    struct block *block = graph->blocks[b];
    for (unsigned i = 0; i < block->predecessor_count && !block->loop; i++)
      if (block->predecessors[i]->from->index >= b)
        gather_loop(graph->arena, block);
  }
}
