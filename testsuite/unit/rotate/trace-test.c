/* Traced origins against the values of random expressions. */
#include "passes/rotate/trace.h"
#include "support/arena.h"
#include "support/bits.h"
#include "unit/check/interpreter.h"
#include "unit/test.h"

enum { REGISTERS = 3, TRIALS = 40000 };

struct world {
  struct random random;
  struct arena *arena;
  uint64_t values[REGISTERS], known[REGISTERS];
};

static const struct expr *random_expr(struct world *world, unsigned width, unsigned depth);

static const struct expr *random_field(struct world *world, unsigned width, unsigned depth) {
  static const enum expr_code codes[] = {EXPR_ZERO_EXTRACT, EXPR_SIGN_EXTRACT, EXPR_INSERT};
  const struct expr *whole = random_expr(world, width, depth);
  const enum expr_code code = codes[random_below(&world->random, COUNT_OF(codes))];
  struct expr *field =
      expr_copy(world->arena, code == EXPR_INSERT ? expr_binary(world->arena, code, width, whole,
                                                                random_expr(world, 64, depth))
                                                  : expr_unary(world->arena, code, width, whole));
  field->position = random_below(&world->random, width);
  field->size = 1 + random_below(&world->random, width - field->position);
  return field;
}

static const struct expr *random_resize(struct world *world, unsigned width, unsigned depth) {
  const unsigned other = 8U << random_below(&world->random, 4);
  enum expr_code code = random_below(&world->random, 2) ? EXPR_ZERO_EXTEND : EXPR_SIGN_EXTEND;
  if (other >= width)
    code = other > width ? EXPR_TRUNCATE : EXPR_BSWAP;
  return expr_unary(world->arena, code, width, random_expr(world, other, depth));
}

static const struct expr *random_expr(struct world *world, unsigned width, unsigned depth) {
  static const enum expr_code shifts[] = {EXPR_ASHIFT, EXPR_LSHIFTRT, EXPR_ASHIFTRT, EXPR_ROTATE};
  static const enum expr_code joins[] = {EXPR_AND, EXPR_IOR, EXPR_XOR, EXPR_PLUS};
  struct random *random = &world->random;
  struct arena *arena = world->arena;
  if (!depth--)
    return expr_reg(arena, width, random_below(random, REGISTERS));
  const unsigned kind = random_below(random, 6);
  if (kind < 2)
    return kind ? random_field(world, width, depth) : random_resize(world, width, depth);
  const struct expr *left = random_expr(world, width, depth);
  const unsigned choice = random_below(random, 4);
  if (kind == 2)
    return expr_binary(arena, shifts[choice], width, left,
                       expr_const(arena, width, random_below(random, width)));
  return expr_binary(arena, joins[choice], width, left,
                     kind == 3 ? expr_const(arena, width, random_edgy(random))
                               : random_expr(world, width, depth));
}

static uint64_t value_of(const struct world *world, const struct expr *expr) {
  if (expr->code == EXPR_REG)
    return world->values[expr->reg] & low_mask(expr->width);
  if (expr->code == EXPR_CONST)
    return expr->value;
  uint64_t operands[EXPR_MAX_OPERANDS] = {0};
  for (unsigned i = 0; i < expr->operand_count; i++)
    operands[i] = value_of(world, expr->operand[i]);
  return operator_value(expr, operands);
}

static uint64_t value_of_origins(const struct world *world, const struct origins *origins) {
  uint64_t value = origins->ones;
  uint64_t seen = 0;
  for (unsigned i = 0; i < origins->count; i++) {
    const struct term term = origins->terms[i];
    const uint64_t source = world->values[term.source];
    const uint64_t bits = term.mask & (term.is_fill ? -(source >> term.amount & 1)
                                                    : rotate_left(source, term.amount, 64));
    if (origins->join == EXPR_AND)
      value = (value & (bits | ~term.mask)) | (bits & ~seen);
    else
      value = origins->join == EXPR_XOR ? value ^ bits : value | bits;
    seen |= term.mask;
  }
  return value;
}

static struct origins read_register(void *context, const struct expr *leaf) {
  const struct world *world = context;
  const uint64_t known = world->known[leaf->reg];
  const uint64_t value = world->values[leaf->reg];
  return origins_source(leaf->reg, known & ~value, known & value, UINT64_MAX);
}

static void origins_give_the_value(void) {
  struct world world = {.random = {1}};
  unsigned traced = 0;
  for (unsigned trial = 0; trial < TRIALS; trial++) {
    world.arena = arena_create();
    for (unsigned i = 0; i < REGISTERS; i++) {
      world.values[i] = random_next(&world.random);
      world.known[i] = trial % 2 ? random_edgy(&world.random) : 0;
    }
    const unsigned width = 8U << random_below(&world.random, 4);
    const struct expr *expr = random_expr(&world, width, 1 + trial % 4);
    CHECK(trace_follows(expr));
    const struct origins origins = trace(expr, read_register, &world);
    if (!origins.lost) {
      traced++;
      CHECK_EQUAL(origins.care, low_mask(width));
      CHECK_EQUAL(value_of_origins(&world, &origins), value_of(&world, expr));
      CHECK((origins.join == EXPR_CONST) == !origins_overlap(&origins));
    }
    arena_destroy(world.arena);
  }
  CHECK(traced > TRIALS / 2);
}

static void undefined_bits_stay_undefined_unless_masked(void) {
  const struct origins word = origins_source(0, 0, 0, low_mask(32));
  const struct origins mask = origins_constant(low_mask(40), UINT64_MAX);
  CHECK_EQUAL(origins_logic(EXPR_AND, &word, &mask).care, ~(low_mask(40) & ~low_mask(32)));
  CHECK_EQUAL(origins_logic(EXPR_IOR, &word, &mask).care, low_mask(40));
  CHECK_EQUAL(origins_filled(&word, 32, UINT64_MAX).care, 0);
}

int main(void) {
  RUN(origins_give_the_value);
  RUN(undefined_bits_stay_undefined_unless_masked);
  return test_status();
}
