/* Solving the facts makes insns say what their RTL leaves unsaid. */
#include "analysis/facts.h"
#include "support/bits.h"
#include "unit/check/builder.h"
#include "unit/test.h"

static void solve(struct graph *graph) {
  graph_order_blocks(graph);
  facts_keep_values(facts_solve(graph), true);
}

static void hidden_writes(void) {
  struct graph *graph = begin_function(STAGE_LATE, 64);
  struct block *block = graph->blocks[0];
  struct insn *kept = SET(block, 2, CONST(64, 7));
  struct insn *hiding = SET(block, 1, CONST(64, 1));
  struct insn *honest = SET(block, 4, CONST(64, 1));
  hiding->hidden_writes = single_bit(2) | single_bit(3);
  honest->hidden_writes = single_bit(4);
  struct insn *reader = USE(block, 2);
  solve(graph);
  CHECK(hiding->opaque && hiding->traits & TRAIT_FIXED_NAMES && !honest->opaque);
  /* GCC counts on r2 surviving, and no edit may count on that. */
  CHECK(insn_writer_before(hiding, 2) == kept && demand_after(kept, 2) == UINT64_MAX);
  CHECK(insn_writer_before(reader, 2) == hiding && !fact_before(reader, 2).zeros);
  CHECK(insn_writes(hiding, 3) && !live_before(hiding, 3));
  arena_destroy(graph->arena);
}

/* Two word insns, in two blocks, feed a store of `width` bits. */
static void check_pinning(enum stage stage, unsigned width, bool is_pinned) {
  struct graph *graph = begin_function(stage, 64);
  struct insn *wide = SET(graph->blocks[0], 3, UNARY(NOT, 64, REG(64, 3)));
  struct insn *feeder = SET(graph->blocks[0], 2, UNARY(NOT, 32, REG(32, 3)));
  struct block *next = follow(graph, graph->blocks[0], EDGE_PLAIN);
  struct insn *narrow = SET(next, 1, UNARY(NEG, 32, REG(32, 2)));
  append(next, store_insn(graph, REG(64, 4), REG(width, 1)));
  solve(graph);
  CHECK_EQUAL(narrow->opaque, is_pinned);
  CHECK_EQUAL(feeder->opaque, is_pinned);
  CHECK(!wide->opaque);
  CHECK_EQUAL(demand_after(wide, 3), is_pinned ? UINT64_MAX : UINT32_MAX);
  arena_destroy(graph->arena);
}

static void narrow_sets_that_are_read_wide(void) {
  check_pinning(STAGE_LATE, 64, true);
  check_pinning(STAGE_LATE, 32, false);
  check_pinning(STAGE_EARLY, 64, false);
}

static void upper_halves_that_are_kept(void) {
  for (int is_set_whole = 0; is_set_whole < 2; is_set_whole++) {
    struct graph *graph = begin_function(STAGE_LATE, 64);
    graph->keeps_upper_bits = true;
    struct block *block = follow(graph, graph->blocks[0], EDGE_PLAIN);
    struct insn *whole = SET(block, is_set_whole ? 1 : 3, CONST(64, 0));
    struct insn *narrow = SET(block, 1, REG(32, 2));
    USE(block, 1);
    solve(graph);
    CHECK_EQUAL(narrow->opaque, is_set_whole);
    CHECK_EQUAL(has_live_result(whole), is_set_whole);
    arena_destroy(graph->arena);
  }
}

int main(void) {
  RUN(hidden_writes);
  RUN(narrow_sets_that_are_read_wide);
  RUN(upper_halves_that_are_kept);
  return test_status();
}
