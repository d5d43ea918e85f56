/* Conditions that predicate.c calls the same, or decided, must be so for every input. */
#include "passes/compare/predicate.h"
#include "support/arena.h"
#include "support/bits.h"
#include "tool/verify/exact.h"
#include "unit/test.h"

enum { TRIALS = 12000, PROBES = 24, POOL_SIZE = 7, INPUT_COUNT = 2 };

struct bench {
  struct arena *arena;
  struct graph *graph;
  struct random random;
  struct values values;
  const struct expr *pool[POOL_SIZE]; /* Each is built on those before it. */
};

static struct bench *bench_create(void) {
  struct arena *arena = arena_create();
  struct bench *bench = ARENA_NEW(arena, struct bench, 1);
  bench->arena = arena;
  bench->graph = graph_create(arena, STAGE_LATE, 64);
  graph_add_block(bench->graph, 1);
  graph_order_blocks(bench->graph);
  facts_keep_values(facts_solve(bench->graph), true);
  return bench;
}

static uint64_t small_or_edgy(struct random *random) {
  return random_below(random, 2) ? random_below(random, 5) - 2 : random_edgy(random);
}

static const struct expr *resized(struct bench *bench, const struct expr *expr, unsigned width) {
  return width < expr->width
             ? expr_unary(bench->arena, EXPR_TRUNCATE, width, expr)
             : expr_extend(bench->arena, random_below(&bench->random, 2), width, expr);
}

static const struct expr *partner(struct bench *bench, unsigned known, unsigned width) {
  return random_below(&bench->random, 3)
             ? expr_const(bench->arena, width, small_or_edgy(&bench->random))
             : resized(bench, bench->pool[random_below(&bench->random, known)], width);
}

static const struct expr *grown(struct bench *bench, unsigned known) {
  static const enum expr_code codes[] = {
      EXPR_PLUS, EXPR_MINUS,  EXPR_XOR,    EXPR_AND,      EXPR_IOR,      EXPR_LTU,     EXPR_NEG,
      EXPR_NOT,  EXPR_ROTATE, EXPR_ASHIFT, EXPR_LSHIFTRT, EXPR_ASHIFTRT, EXPR_TRUNCATE};
  struct random *random = &bench->random;
  const enum expr_code code = codes[random_below(random, COUNT_OF(codes))];
  const unsigned width = 8U << random_below(random, 4);
  const struct expr *first = resized(bench, bench->pool[random_below(random, known)], width);
  if (code == EXPR_TRUNCATE)
    return first;
  if (code == EXPR_NEG || code == EXPR_NOT)
    return expr_unary(bench->arena, code, width, first);
  const bool shifts = code >= EXPR_ASHIFT && code <= EXPR_ROTATE;
  return expr_binary(bench->arena, code, width, first,
                     shifts ? expr_const(bench->arena, width, random_below(random, width))
                            : partner(bench, known, width));
}

static uint64_t evaluate(const struct expr *expr, const uint64_t *inputs) {
  if (!expr->operand_count)
    return expr->code == EXPR_CONST ? expr->value : inputs[expr->reg];
  uint64_t operands[EXPR_MAX_OPERANDS] = {0};
  for (unsigned i = 0; i < expr->operand_count; i++)
    operands[i] = evaluate(expr->operand[i], inputs);
  uint64_t result = 0;
  CHECK(exact_result(expr, operands, &result));
  return result;
}

static const struct expr *any_condition(struct bench *bench) {
  const struct expr *left = bench->pool[random_below(&bench->random, POOL_SIZE)];
  return expr_binary(bench->arena, EXPR_EQ + random_below(&bench->random, 10), 1, left,
                     partner(bench, POOL_SIZE, left->width));
}

static struct value *side(struct bench *bench, const struct expr *condition, unsigned index) {
  return value_read(&bench->values, NULL, condition->operand[index]);
}

static unsigned matches_of(struct bench *bench, const struct expr *asked,
                           const struct expr *offered, enum verdict *verdict) {
  values_begin(&bench->values, bench->graph, bench->graph->blocks[0]);
  struct predicate predicate;
  predicate_encode(&predicate, &bench->values, asked->code, side(bench, asked, 0),
                   side(bench, asked, 1));
  struct comparison comparison;
  comparison_make(&comparison, &bench->values, side(bench, offered, 0), side(bench, offered, 1),
                  CONDITIONS_SIGNED | CONDITIONS_UNSIGNED);
  *verdict = predicate.verdict;
  return comparison_matches(&comparison, &predicate);
}

static void probe(struct bench *bench, const struct expr *asked, const struct expr *offered,
                  unsigned matches, enum verdict verdict) {
  const uint64_t first = small_or_edgy(&bench->random);
  const uint64_t inputs[INPUT_COUNT] = {first, first + small_or_edgy(&bench->random)};
  const bool truth = evaluate(asked, inputs);
  CHECK(verdict == VERDICT_OPEN || truth == (verdict == VERDICT_TRUE));
  for (struct expr match = *offered; matches; matches &= matches - 1) {
    match.code = EXPR_EQ + trailing_zeros(matches);
    CHECK_EQUAL(evaluate(&match, inputs), truth);
  }
}

static void matches_hold_on_edge_values(void) {
  struct bench *bench = bench_create();
  unsigned matched = 0;
  for (unsigned trial = 0; trial < TRIALS; trial++) {
    for (unsigned i = 0; i < POOL_SIZE; i++)
      bench->pool[i] = i < INPUT_COUNT ? expr_reg(bench->arena, 64, i) : grown(bench, i);
    const struct expr *asked = any_condition(bench);
    for (unsigned offer = 0; offer < 8; offer++) {
      const struct expr *offered = any_condition(bench);
      enum verdict verdict = VERDICT_OPEN;
      const unsigned matches = matches_of(bench, asked, offered, &verdict);
      matched += matches && !expr_equal(asked->operand[0], offered->operand[0]);
      for (unsigned i = 0; i < PROBES && (matches || (verdict && !offer)); i++)
        probe(bench, asked, offered, matches, verdict);
    }
  }
  CHECK(matched > 100);
  arena_destroy(bench->arena);
}

static void a_difference_orders_its_operands_only_without_overflow(void) {
  struct bench *bench = bench_create();
  struct arena *arena = bench->arena;
  enum verdict verdict = VERDICT_OPEN;
  for (unsigned width = 16; width <= 32; width *= 2) {
    const struct expr *a = expr_extend(arena, true, 32, expr_reg(arena, width, 0));
    const struct expr *b = expr_extend(arena, true, 32, expr_reg(arena, width, 1));
    const struct expr *sign = expr_binary(
        arena, EXPR_LT, 1, expr_binary(arena, EXPR_MINUS, 32, a, b), expr_const(arena, 32, 0));
    CHECK_EQUAL(matches_of(bench, expr_binary(arena, EXPR_GT, 1, a, b), sign, &verdict),
                width == 16 ? condition_bit(EXPR_GT) : 0);
    CHECK_EQUAL(matches_of(bench, expr_binary(arena, EXPR_NE, 1, b, a), sign, &verdict),
                condition_bit(EXPR_NE) | condition_bit(EXPR_GTU));
  }
  arena_destroy(arena);
}

int main(void) {
  RUN(matches_hold_on_edge_values);
  RUN(a_difference_orders_its_operands_only_without_overflow);
  return test_status();
}
