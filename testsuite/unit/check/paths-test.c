/* The checker on the graph's shape: edges that are removed, and proofs that walk too far. */
#include "analysis/facts.h"
#include "check/check.h"
#include "unit/check/builder.h"
#include "unit/test.h"

/* The branch asks whether a value of `width` bits is below 256. */
static bool may_remove(unsigned width, enum edge_kind kind) {
  struct graph *graph = begin_function(STAGE_EARLY, 64);
  graph->may_change_edges = true;
  SET(graph->blocks[0], 1, UNARY(ZERO_EXTEND, 64, REG(width, 2)));
  struct block *test = follow(graph, graph->blocks[0], EDGE_PLAIN);
  append(test, branch_insn(graph, BINARY(LTU, 32, REG(64, 1), CONST(64, 256))));
  struct block *small = follow(graph, test, EDGE_TAKEN);
  struct block *large = follow(graph, test, EDGE_NOT_TAKEN);
  struct block *join = follow(graph, small, EDGE_PLAIN);
  graph_add_edge(graph, large, join, EDGE_PLAIN);
  SET(large, 1, CONST(64, 0));
  USE(join, 1);
  graph_order_blocks(graph);
  facts_keep_values(facts_solve(graph), true);
  struct edit edit = edit_begin(graph);
  edit_remove_edge(&edit, test->successors[kind == EDGE_NOT_TAKEN]);
  struct checker *checker = checker_create(graph, NULL);
  const bool accepted = CHECK(!edit.failed) && !check_edit(checker, &edit);
  if (accepted) {
    edit_apply(&edit);
    CHECK(!test->last && test->successor_count == 1 && test->successors[0]->kind == EDGE_PLAIN);
    CHECK(block_is_reachable(small) && !block_is_reachable(large) && join->predecessor_count == 1);
  }
  checker_destroy(checker);
  arena_destroy(graph->arena);
  return accepted;
}

static void only_an_edge_never_taken_is_removed(void) {
  CHECK(may_remove(8, EDGE_NOT_TAKEN));
  CHECK(!may_remove(8, EDGE_TAKEN));
  CHECK(!may_remove(16, EDGE_NOT_TAKEN));
  CHECK(!may_remove(16, EDGE_TAKEN));
}

static struct edit removal(struct graph *graph, struct insn *insn) {
  struct edit edit = edit_begin(graph);
  edit_remove(&edit, insn);
  return edit;
}

static void long_proofs_run_out_and_accept_nothing(void) {
  enum { BLOCKS = 2000, TRIES = 2000 };
  struct graph *graph = begin_function(STAGE_LATE, 64);
  struct block *block = graph->blocks[0];
  struct insn *idle = SET(block, 1, BINARY(AND, 64, REG(64, 1), CONST(64, 255)));
  struct insn *needed = SET(block, 2, BINARY(AND, 64, REG(64, 2), CONST(64, 255)));
  for (unsigned i = 0; i < BLOCKS; i++)
    block = follow(graph, block, EDGE_PLAIN);
  struct insn *nearby = SET(block, 3, BINARY(AND, 64, REG(64, 3), CONST(64, 255)));
  append(block, store_insn(graph, REG(64, 2), BINARY(XOR, 8, REG(8, 1), REG(8, 3))));
  graph_order_blocks(graph);
  facts_keep_values(facts_solve(graph), true);
  const struct edit right = removal(graph, idle);
  const struct edit wrong = removal(graph, needed);
  const struct edit local = removal(graph, nearby);
  struct checker *checker = checker_create(graph, NULL);
  CHECK(!check_edit(checker, &right));
  const char *reason = check_edit(checker, &wrong);
  CHECK(reason && reason != PROOF_TOO_LONG);
  reason = NULL;
  for (unsigned i = 0; i < TRIES && !reason; i++)
    reason = check_edit(checker, &right);
  CHECK(reason == PROOF_TOO_LONG);
  CHECK(check_edit(checker, &wrong) != NULL);
  CHECK(!check_edit(checker, &local));
  checker_destroy(checker);
  arena_destroy(graph->arena);
}

int main(void) {
  RUN(only_an_edge_never_taken_is_removed);
  RUN(long_proofs_run_out_and_accept_nothing);
  return test_status();
}
