/* Terms, bounds, gates and the search, each against plain arithmetic. */
#include "check/machine.h"
#include "support/bits.h"
#include "unit/check/generator.h"
#include "unit/check/interpreter.h"

enum { RULE_TRIALS = 60000, EXPRESSION_TRIALS = 1500 };

static bool contains(struct bounds bounds, uint64_t value) {
  return bounds_within(bounds_exactly(bounds.width, value), bounds);
}

static struct bounds bounds_around(struct random *random, unsigned width, uint64_t value) {
  const uint64_t known = random_below(random, 2) ? random_edgy(random) & low_mask(width) : 0;
  const uint64_t reach = low_mask((unsigned)random_below(random, width + 1));
  const uint64_t under = random_next(random) & reach >> 1;
  const uint64_t over = random_next(random) & reach >> 1;
  struct bounds bounds = bounds_arc(width, value - under, under + over);
  bounds.zeros = known & ~value;
  bounds.ones = known & value;
  return bounds_tighten(bounds);
}

static void tightening_keeps_exactly_the_members(void) {
  enum { WIDTH = 5 };
  struct random random = {1};
  for (unsigned trial = 0; trial < RULE_TRIALS / 10; trial++) {
    const struct bounds any = bounds_any(WIDTH);
    struct bounds loose = bounds_around(&random, WIDTH, random_next(&random) & any.high);
    loose.low = random_below(&random, any.high / 2);
    loose.max = (int64_t)random_below(&random, any.high) + any.min;
    struct bounds hull = {.width = WIDTH, .empty = true};
    for (uint64_t value = 0; value <= any.high; value++)
      if (contains(loose, value))
        hull = bounds_join(hull, bounds_exactly(WIDTH, value));
    const struct bounds tight = bounds_tighten(loose);
    CHECK(bounds_within(hull, tight));
    CHECK(hull.empty ? tight.empty
                     : tight.low == hull.low && tight.high == hull.high && tight.min == hull.min &&
                           tight.max == hull.max);
  }
}

/* An operator of the terms, with the widths of its operands and result. */
static struct expr random_operator(struct random *random, struct expr *operands) {
  static const unsigned widths[] = {8, 8, 16, 32, 64};
  static const enum expr_code conditions[] = {EXPR_EQ, EXPR_LT, EXPR_LTU};
  const uint8_t width = (uint8_t)widths[random_below(random, COUNT_OF(widths))];
  const unsigned pick = (unsigned)random_below(random, EXPR_ROTATE - EXPR_BSWAP + 1 + 4);
  struct expr expr = {
      .code = EXPR_BSWAP + pick, .width = width, .operand = {operands, operands + 1}};
  operands[0].width = operands[1].width = width;
  if (expr.code == EXPR_ROTATE + 1) {
    expr.code = EXPR_INSERT;
    expr.size = operands[1].width = width / 2;
  } else if (expr.code > EXPR_ROTATE) {
    expr.code = conditions[expr.code - EXPR_ROTATE - 2];
    expr.width = 1;
  } else if (expr.code == EXPR_TRUNCATE) {
    expr.width /= 2;
  } else if (expr.code == EXPR_ZERO_EXTEND || expr.code == EXPR_SIGN_EXTEND) {
    operands[0].width /= 2;
  }
  expr.operand_count = expr.code <= EXPR_TRUNCATE ? 1 : 2;
  return expr;
}

static void every_rule_keeps_the_true_value(void) {
  struct random random = {2};
  for (unsigned trial = 0; trial < RULE_TRIALS; trial++) {
    struct expr operands[2];
    const struct expr expr = random_operator(&random, operands);
    uint64_t values[2];
    struct bounds bounds[2];
    for (unsigned i = 0; i < 2; i++) {
      const bool is_count = i && expr.code >= EXPR_ASHIFT && expr.code <= EXPR_ROTATE;
      values[i] = random_edgy(&random) & (is_count ? expr.width - 1U : low_mask(operands[i].width));
      bounds[i] = bounds_around(&random, operands[i].width, values[i]);
    }
    const uint64_t result = operator_value(&expr, values);
    if (!CHECK(contains(bounds_of_operator(expr.code, expr.width, bounds), result)))
      printf("  operator %d of %#" PRIx64 ", %#" PRIx64 "\n", expr.code, values[0], values[1]);
    const struct bounds known = bounds_around(&random, expr.width, result);
    for (unsigned i = 0; i < expr.operand_count; i++)
      CHECK(contains(bounds_of_operand(expr.code, known, bounds, i), values[i]));
  }
}

static uint64_t value_of(const struct expr *expr, const uint64_t *registers, bool *has_gates) {
  uint64_t operands[EXPR_MAX_OPERANDS] = {0};
  for (unsigned i = 0; i < expr->operand_count; i++)
    operands[i] = value_of(expr->operand[i], registers, has_gates);
  const bool is_shift = expr->code >= EXPR_ASHIFT && expr->code < EXPR_ROTATE;
  *has_gates &= !(is_shift && operands[1] >= expr->width) &&
                !(expr->code >= EXPR_CLZ && expr->code <= EXPR_PARITY) &&
                !(expr->code >= EXPR_MULT && expr->code <= EXPR_UMOD);
  return expr->code == EXPR_REG ? registers[expr->reg] & low_mask(expr->width)
                                : operator_value(expr, operands);
}

/* Fixes the registers either in the open, or through a mixing that only the search can undo. */
static void pin_registers(struct machine *machine, const uint64_t *registers, bool hidden) {
  struct terms *terms = &machine->prover.terms;
  for (reg_id reg = 1; reg <= LAST_GENERAL; reg++) {
    struct term *term = term_unknown(terms, 64, TAG_CHANGED, reg);
    machine_write(machine, SIDE_OLD, reg, term);
    uint64_t value = registers[reg];
    if (hidden) {
      term = term_intern(terms, &(struct term_key){EXPR_BSWAP, TAG_NONE, 64, 1, 0, {term}});
      value = __builtin_bswap64(value);
    }
    prover_suppose(&machine->prover,
                   term_condition(terms, EXPR_EQ, term, term_const(terms, 64, value)));
  }
}

static void proves_the_true_value_and_no_other(void) {
  struct generator generator = {{3}, begin_function(STAGE_LATE, 64), 1};
  struct machine *machine = ARENA_NEW(generator.graph->arena, struct machine, 1);
  struct prover *prover = &machine->prover;
  machine_init(machine, generator.graph, generator.graph->arena);
  for (unsigned trial = 0; trial < EXPRESSION_TRIALS; trial++) {
    uint64_t registers[LAST_GENERAL + 1];
    for (reg_id reg = 0; reg <= LAST_GENERAL; reg++)
      registers[reg] = random_edgy(&generator.random) >> (reg % 2 * 59);
    const struct expr *expr = generate_value(&generator, generate_width(&generator), 3);
    bool has_gates = true;
    const uint64_t value = value_of(expr, registers, &has_gates);
    machine_enter(machine, generator.graph->blocks[0], EFFORT_LOCAL, true);
    pin_registers(machine, registers, trial % 2);
    struct term *term = machine_evaluate(machine, SIDE_OLD, expr);
    const uint64_t bit = single_bit((unsigned)random_below(&generator.random, expr->width));
    CHECK(!prove_equal(prover, term, term_const(&prover->terms, expr->width, ~value), bit));
    CHECK(!has_gates || prove_within(prover, term, bounds_exactly(expr->width, value)));
  }
  arena_destroy(generator.graph->arena);
}

static void a_step_passes_an_extension_unless_it_wraps(void) {
  static const int64_t steps[] = {-5, -1, 1, 5};
  struct graph *graph = begin_function(STAGE_LATE, 64);
  struct machine *machine = ARENA_NEW(graph->arena, struct machine, 1);
  machine_init(machine, graph, graph->arena);
  for (size_t i = 0; i < COUNT_OF(steps); i++) {
    const uint64_t step = (uint64_t)steps[i];
    const uint64_t last_safe = steps[i] < 0 ? -step : UINT32_MAX - step;
    for (uint64_t wraps = 0; wraps < 2; wraps++) {
      machine_enter(machine, graph->blocks[0], EFFORT_LOCAL, true);
      machine_write(machine, SIDE_OLD, 1, term_unknown(&machine->prover.terms, 64, TAG_CHANGED, 1));
      const struct expr *word = REG(32, 1);
      const struct expr *guard = steps[i] < 0 ? BINARY(GEU, 1, word, CONST(32, last_safe - wraps))
                                              : BINARY(LEU, 1, word, CONST(32, last_safe + wraps));
      prover_suppose(&machine->prover, machine_evaluate(machine, SIDE_OLD, guard));
      struct term *inside = machine_evaluate(
          machine, SIDE_OLD, UNARY(ZERO_EXTEND, 64, BINARY(PLUS, 32, word, CONST(32, step))));
      struct term *outside = machine_evaluate(
          machine, SIDE_OLD, BINARY(PLUS, 64, UNARY(ZERO_EXTEND, 64, word), CONST(64, step)));
      CHECK(prove_equal(&machine->prover, inside, outside, UINT64_MAX) == !wraps);
    }
  }
  arena_destroy(graph->arena);
}

int main(void) {
  RUN(tightening_keeps_exactly_the_members);
  RUN(every_rule_keeps_the_true_value);
  RUN(proves_the_true_value_and_no_other);
  RUN(a_step_passes_an_extension_unless_it_wraps);
  return test_status();
}
