/* Has the checker judge an edit that is built twice, right and subtly wrong. */
#ifndef ISAOPT_UNIT_CHECK_TWINS_H
#define ISAOPT_UNIT_CHECK_TWINS_H

#include "analysis/facts.h"
#include "check/check.h"
#include "unit/check/builder.h"
#include "unit/test.h"

static inline struct edit solved(struct graph *graph) {
  graph_order_blocks(graph);
  facts_keep_values(facts_solve(graph), true);
  return edit_begin(graph);
}

static inline void judge_twins(struct edit (*build)(struct graph *, bool), const char *name,
                               const char *expected_reason) {
  for (unsigned right = 0; right < 2; right++) {
    struct graph *graph = begin_function(STAGE_LATE, 64);
    const struct edit edit = build(graph, right);
    struct checker *checker = checker_create(graph, NULL);
    const char *reason = check_edit(checker, &edit);
    if (!CHECK(!edit.failed && (right ? !reason : reason && strstr(reason, expected_reason))))
      printf("  %s, %s: %s\n", name, right ? "right" : "wrong", reason ? reason : "accepted");
    checker_destroy(checker);
    arena_destroy(graph->arena);
  }
}

#define TWINS(build, expected_reason) judge_twins(build, #build, expected_reason)

#endif
