/* The checker on layouts: each rule kept and broken. */
#include "analysis/facts.h"
#include "check/check.h"
#include "support/bits.h"
#include "unit/check/builder.h"
#include "unit/test.h"

static const char ACCEPTED[] = "accepted";
static const char OTHER_INSNS[] = "a way leads to other insns than before";
static const char OTHER_WAY[] = "a branch is left out that may go the other way";
static const char RESULT_READ[] = "an insn is left out whose result may be read";

/*  START: r1 = 0; jump LONE
 *  BODY:  r1 = r1 + 1
 *  TEST:  flags = r1 ? 8; if less, branch to BODY
 *  DONE:  use r2
 *  LONE:  jump TEST */
enum { START, BODY, TEST, DONE, LONE, COUNT };

static struct graph *graph;
static struct block *parts[COUNT];
static struct source_block sources[COUNT];
static struct layout_block old_blocks[COUNT];
static struct layout_block blocks[COUNT + 1];
static unsigned count;

static void lead(struct layout_block *from, struct layout_block *target,
                 struct layout_block *onward) {
  from->target = target;
  from->onward = onward;
  from->falls = onward == from + 1;
}

static void begin(void) {
  graph = begin_function(STAGE_LATE, 64);
  parts[START] = follow(graph, graph->blocks[0], EDGE_PLAIN);
  parts[LONE] = follow(graph, parts[START], EDGE_PLAIN);
  parts[TEST] = follow(graph, parts[LONE], EDGE_PLAIN);
  parts[BODY] = follow(graph, parts[TEST], EDGE_TAKEN);
  parts[DONE] = follow(graph, parts[TEST], EDGE_NOT_TAKEN);
  graph_add_edge(graph, parts[BODY], parts[TEST], EDGE_PLAIN);
  SET(parts[START], 1, CONST(64, 0));
  SET(parts[BODY], 1, BINARY(PLUS, 64, REG(64, 1), CONST(64, 1)));
  SET(parts[TEST], FLAGS, expr_compare(graph->arena, SIGNED_FLAGS, REG(64, 1), CONST(64, 8)));
  append(parts[TEST], branch_insn(graph, flags_test(graph, EXPR_LT, SIGNED_FLAGS)));
  USE(parts[DONE], 2);
  for (unsigned i = 0; i < COUNT; i++) {
    sources[i] = (struct source_block){.graph = graph,
                                       .first = parts[i],
                                       .last = parts[i],
                                       .has_other_entries = i == START,
                                       .may_copy = true,
                                       .may_reverse = i == TEST};
    old_blocks[i] = (struct layout_block){.source = &sources[i]};
  }
  lead(&old_blocks[START], NULL, &old_blocks[LONE]);
  lead(&old_blocks[BODY], NULL, &old_blocks[TEST]);
  lead(&old_blocks[TEST], &old_blocks[BODY], &old_blocks[DONE]);
  lead(&old_blocks[LONE], NULL, &old_blocks[TEST]);
  count = 0;
}

static struct layout_block *place(unsigned source) {
  blocks[count] = (struct layout_block){.source = &sources[source]};
  return &blocks[count++];
}

static struct layout_block *start, *copy, *body, *test, *done;

/* The test is copied behind the start and reversed, and the lone jump is dropped. */
static void copy_the_test(void) {
  begin();
  start = place(START);
  copy = place(TEST);
  body = place(BODY);
  test = place(TEST);
  done = place(DONE);
  copy->is_copy = copy->is_reversed = true;
  lead(start, NULL, copy);
  lead(copy, done, body);
  lead(body, NULL, test);
  lead(test, body, done);
}

static void decide_the_test(void) {
  copy_the_test();
  copy->target = NULL;
  copy->is_decided = true;
  copy->omitted = parts[TEST]->first;
}

/* It ends the function. */
static const char *verdict(void) {
  graph_order_blocks(graph);
  facts_solve(graph);
  const struct code_layout old = {.blocks = old_blocks, .count = COUNT, .sources = sources};
  const struct code_layout next = {.blocks = blocks, .count = count, .sources = sources};
  struct checker *checker = checker_create(graph, NULL);
  const char *reason = check_layout(checker, &old, &next);
  checker_destroy(checker);
  arena_destroy(graph->arena);
  return reason ? reason : ACCEPTED;
}

#define JUDGE(layout, change, wanted)                                                              \
  do {                                                                                             \
    layout();                                                                                      \
    change;                                                                                        \
    CHECK_STRING(verdict(), wanted);                                                               \
  } while (0)

static void ways(void) {
  JUDGE(copy_the_test, (void)0, ACCEPTED);
  JUDGE(copy_the_test, copy->is_reversed = false, OTHER_INSNS);
  JUDGE(copy_the_test, lead(start, NULL, body), OTHER_INSNS);
  JUDGE(copy_the_test, test->target = start, OTHER_INSNS);
  JUDGE(copy_the_test, USE(parts[LONE], 3), OTHER_INSNS);
  JUDGE(copy_the_test, copy->target = NULL, "a way out is added or lost");
  JUDGE(copy_the_test, done->onward = start, "a way out is added or lost");
  JUDGE(copy_the_test, copy->target = &old_blocks[DONE], "a way leads out of the layout");
  JUDGE(copy_the_test, start->onward = test, "a block falls into the wrong one");
  JUDGE(copy_the_test, copy->target = body, "both ways of a branch lead to one block");
}

static void a_cycle_of_jumps_leads_nowhere(void) {
  JUDGE(copy_the_test, old_blocks[LONE].onward = &old_blocks[LONE], OTHER_INSNS);
}

static void what_the_compiler_forbids(void) {
  JUDGE(copy_the_test, sources[TEST].may_copy = false,
        "a block is copied that must be the only one");
  JUDGE(copy_the_test, sources[TEST].may_reverse = false,
        "a branch is reversed that has no reverse");
  JUDGE(copy_the_test, sources[LONE].has_other_entries = true,
        "a block is dropped that control can still enter");
  JUDGE(copy_the_test, sources[BODY].must_fall = true, ACCEPTED);
  JUDGE(copy_the_test, (sources[BODY].must_fall = true, body->falls = false),
        "a block is parted from one that it must fall into");
  JUDGE(copy_the_test, sources[DONE].section = 1, "a way leads into the other section");
  JUDGE(copy_the_test, copy->is_copy = false, "a block stands in two places");
  JUDGE(copy_the_test, start->is_copy = true, "the function starts elsewhere");
}

static void decisions(void) {
  JUDGE(decide_the_test, (void)0, ACCEPTED);
  JUDGE(decide_the_test, SET(parts[START], 1, CONST(64, 7)), ACCEPTED);
  JUDGE(decide_the_test, SET(parts[START], 1, CONST(64, 8)), OTHER_WAY);
  JUDGE(decide_the_test, SET(parts[START], 1, CONST(32, 0)), OTHER_WAY);
  JUDGE(decide_the_test, SET(parts[START], 1, BINARY(AND, 64, REG(64, 2), CONST(64, 7))), ACCEPTED);
  JUDGE(decide_the_test, SET(parts[START], 1, BINARY(AND, 64, REG(64, 2), CONST(64, 8))),
        OTHER_WAY);
  JUDGE(decide_the_test, (copy->is_reversed = false, lead(copy, NULL, done)), OTHER_WAY);
  /* A second way in must decide it too. */
  JUDGE(decide_the_test, lead(body, NULL, copy), OTHER_WAY);
}

static void omissions(void) {
  JUDGE(decide_the_test, USE(parts[DONE], FLAGS), ACCEPTED);
  JUDGE(decide_the_test, USE(parts[BODY], FLAGS), RESULT_READ);
  JUDGE(decide_the_test, (USE(parts[BODY], FLAGS), copy->omitted = NULL), ACCEPTED);
  JUDGE(decide_the_test, block_insert(parts[TEST], parts[TEST]->last, use_insn(graph, FLAGS)),
        RESULT_READ);
  JUDGE(copy_the_test, copy->omitted = parts[TEST]->first,
        "insns are left out of a block that is no copy of a test");
}

static void count_in_the_branch(void) {
  const struct effect effects[] = {
      parts[TEST]->last->effects[0],
      {EFFECT_SET, REG(64, 2), BINARY(MINUS, 64, REG(64, 2), CONST(64, 1)), false}};
  block_remove(parts[TEST]->last);
  append(parts[TEST], insn_create(graph, effects, COUNT_OF(effects)));
}

static void a_branch_that_counts_stays(void) {
  JUDGE(decide_the_test, count_in_the_branch(), "a branch is left out that does more than branch");
}

int main(void) {
  RUN(ways);
  RUN(a_cycle_of_jumps_leads_nowhere);
  RUN(what_the_compiler_forbids);
  RUN(decisions);
  RUN(omissions);
  RUN(a_branch_that_counts_stays);
  return test_status();
}
