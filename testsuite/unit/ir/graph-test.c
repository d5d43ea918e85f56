/* Dominators, loops, def-use chains and memory versions, against their definitions. */
#include "support/bits.h"
#include "unit/check/generator.h"

enum { GRAPHS = 3000, MOST_BLOCKS = 12, FUNCTIONS = 200, EDITS_EACH = 12 };

/* The blocks that one edge or more lead to from `start`, through those of `allowed` alone. */
static uint64_t reached(const struct graph *graph, unsigned start, uint64_t allowed) {
  uint64_t found = 0;
  for (uint64_t before = 1; found != before;) {
    before = found;
    for (uint64_t rest = found | single_bit(start); rest; rest &= rest - 1) {
      const struct block *block = graph->blocks[trailing_zeros(rest)];
      for (unsigned i = 0; i < block->successor_count; i++)
        found |= single_bit(block->successors[i]->to->index) & allowed;
    }
  }
  return found;
}

static bool dominates(const struct graph *graph, unsigned a, unsigned b) {
  return !a || !(reached(graph, 0, ~single_bit(a)) & single_bit(b));
}

static void check_dominators(const struct graph *graph) {
  CHECK(!graph->blocks[0]->dominator);
  for (unsigned b = 1; b < graph->block_count; b++) {
    uint64_t said = 0, defined = 0;
    for (const struct block *up = graph->blocks[b]->dominator; up; up = up->dominator)
      said |= single_bit(up->index);
    for (unsigned a = 0; a < graph->block_count; a++)
      defined |= a != b && dominates(graph, a, b) ? single_bit(a) : 0;
    CHECK_EQUAL(said, defined);
  }
}

static bool is_in_loop_of(const struct block *block, const struct block *header) {
  const struct flow_loop *loop = block->loop;
  while (loop && loop->header != header)
    loop = loop->parent;
  return loop;
}

/* Says whether the block heads a loop that is irreducible. */
static bool check_loop(const struct graph *graph, const struct block *header) {
  const uint64_t behind = UINT64_MAX << header->index;
  const uint64_t onward = reached(graph, header->index, behind);
  uint64_t said = 0, defined = 0;
  for (unsigned b = 0; b < graph->block_count; b++) {
    said |= is_in_loop_of(graph->blocks[b], header) ? single_bit(b) : 0;
    defined |= reached(graph, b, behind) >> header->index & 1 ? onward & single_bit(b) : 0;
  }
  CHECK_EQUAL(said, defined);
  if (!CHECK_EQUAL(block_heads_loop(header), defined != 0) || !defined)
    return false;
  unsigned entries = 0;
  bool is_irreducible = false;
  for (uint64_t rest = defined; rest; rest &= rest - 1) {
    const struct block *block = graph->blocks[trailing_zeros(rest)];
    for (unsigned i = 0; i < block->predecessor_count; i++) {
      const bool enters = !(defined & single_bit(block->predecessors[i]->from->index));
      unsigned listed = 0;
      for (unsigned j = 0; j < header->loop->entry_count; j++)
        listed += header->loop->entries[j] == block->predecessors[i];
      CHECK_EQUAL(listed, enters);
      entries += enters;
      is_irreducible |= enters && block != header;
    }
  }
  CHECK_EQUAL(header->loop->entry_count, entries);
  return is_irreducible;
}

static void dominators_and_loops(void) {
  struct random random = {1};
  unsigned irreducible = 0, nested = 0;
  for (unsigned g = 0; g < GRAPHS; g++) {
    struct graph *graph = begin_function(STAGE_LATE, 64);
    const unsigned count = 2 + (unsigned)random_below(&random, MOST_BLOCKS - 1);
    while (graph->block_count < count)
      graph_add_block(graph, 1);
    for (unsigned b = 0; b < count; b++)
      for (uint64_t edges = !b + random_below(&random, 4); edges; edges--)
        graph_add_edge(graph, graph->blocks[b], graph->blocks[1 + random_below(&random, count - 1)],
                       EDGE_PLAIN);
    const unsigned reachable = population(reached(graph, 0, UINT64_MAX) | 1);
    graph_order_blocks(graph);
    CHECK_EQUAL(graph->block_count, reachable);
    check_dominators(graph);
    for (unsigned b = 0; b < graph->block_count; b++) {
      irreducible += check_loop(graph, graph->blocks[b]);
      nested += block_heads_loop(graph->blocks[b]) && graph->blocks[b]->loop->parent;
    }
    arena_destroy(graph->arena);
  }
  CHECK(irreducible > GRAPHS / 20 && nested > GRAPHS / 20);
}

static void check_chains(const struct block *block) {
  unsigned position = 0;
  const struct insn *memory_version = NULL;
  for (const struct insn *insn = block->first; insn; insn = insn->next) {
    CHECK(insn->block == block && (insn->next ? insn->next->previous : block->last) == insn);
    CHECK_EQUAL(insn->position, position++);
    CHECK(insn->memory_version == memory_version);
    memory_version = insn->opaque || insn->traits & TRAIT_STORES ? insn : memory_version;
    for (unsigned i = 0; i < insn->read_count; i++) {
      const struct insn *writer = insn->previous;
      while (writer && !insn_writes(writer, insn->reads[i]))
        writer = writer->previous;
      CHECK(insn->sources[i] == writer);
    }
  }
}

/* The edits need not keep the function's meaning. */
static void change_at_random(struct generator *generator, struct edit *edit, struct insn *insn) {
  struct graph *graph = generator->graph;
  const reg_id reg = generate_register(generator);
  const uint64_t way = random_below(&generator->random, 5);
  struct insn *added = way == 0   ? use_insn(graph, reg)
                       : way == 1 ? set_insn(graph, reg, generate_value(generator, 32, 1))
                                  : edit_take(edit, insn);
  if (way == 0)
    added->call_clobbers = random_below(&generator->random, single_bit(FLAGS));
  if (way == 2 && added->write_count)
    insn_rename(graph, added, added->writes[0], reg, true);
  if (way != 3)
    edit_insert_at_start(edit, graph->blocks[random_below(&generator->random, graph->block_count)],
                         added);
}

static void chains_follow_edits(void) {
  struct generator generator = {.random = {1}};
  for (unsigned f = 0; f < FUNCTIONS; f++) {
    generate_function(&generator);
    struct graph *graph = generator.graph;
    for (unsigned e = 0; e < EDITS_EACH; e++) {
      struct edit edit = edit_begin(graph);
      struct insn *insn = pick_insn(&generator);
      if (insn && !insn->ends_block)
        change_at_random(&generator, &edit, insn);
      CHECK(!edit.failed);
      edit_apply(&edit);
      for (unsigned b = 0; b < graph->block_count; b++)
        check_chains(graph->blocks[b]);
    }
    arena_destroy(graph->arena);
  }
}

int main(void) {
  RUN(dominators_and_loops);
  RUN(chains_follow_edits);
  return test_status();
}
