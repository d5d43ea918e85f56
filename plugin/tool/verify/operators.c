/* Verifies each operator's transfer function and its rule for demanded bits. */
#include "support/arena.h"
#include "support/bits.h"
#include "tool/verify/exact.h"
#include "tool/verify/sample.h"

/* An operator at its widths, on registers. */
struct shapes {
  const struct expr **items;
  unsigned count;
};

static void add_shape(struct arena *arena, struct shapes *shapes, struct expr shape,
                      const unsigned operand_widths[EXPR_MAX_OPERANDS]) {
  for (unsigned i = 0; i < EXPR_MAX_OPERANDS && operand_widths[i]; i++)
    shape.operand[shape.operand_count++] = expr_reg(arena, operand_widths[i], i);
  ARENA_APPEND(arena, shapes->items, shapes->count) = expr_copy(arena, &shape);
}

#define WIDTHS(...) ((const unsigned[EXPR_MAX_OPERANDS]){__VA_ARGS__})

static void add_fields(struct arena *arena, struct shapes *shapes, struct expr shape) {
  const unsigned width = shape.width;
  const unsigned step = width <= SMALL_WIDTH_LIMIT ? 1 : width / 4 - 1 + (width <= 8);
  for (unsigned position = 0; position < width; position += step)
    for (unsigned end = width; end > position; end = end > step ? end - step : 0) {
      shape.position = (uint8_t)position;
      shape.size = (uint8_t)(end - position);
      add_shape(arena, shapes, shape, WIDTHS(width, shape.code == EXPR_INSERT ? shape.size : 0));
    }
}

static void add_resizes(struct arena *arena, struct shapes *shapes, struct expr shape) {
  const unsigned wide = shape.width;
  for (unsigned narrow = 1; narrow < wide; narrow += narrow < SMALL_WIDTH_LIMIT ? 1 : narrow) {
    shape.width = (uint8_t)(shape.code == EXPR_TRUNCATE ? narrow : wide);
    add_shape(arena, shapes, shape, WIDTHS(shape.code == EXPR_TRUNCATE ? wide : narrow));
  }
}

static struct shapes shapes_of_width(struct arena *arena, unsigned width) {
  struct shapes shapes = {0};
  for (enum expr_code code = EXPR_NEG; code <= EXPR_LEU; code++) {
    struct expr shape = {.code = code, .width = (uint8_t)width};
    if (code == EXPR_COMPARE || (code == EXPR_BSWAP && width % 8))
      continue;
    if (code >= EXPR_ZERO_EXTEND && code <= EXPR_TRUNCATE)
      add_resizes(arena, &shapes, shape);
    else if (code >= EXPR_ZERO_EXTRACT && code <= EXPR_INSERT)
      add_fields(arena, &shapes, shape);
    else if (code == EXPR_IF_THEN_ELSE)
      add_shape(arena, &shapes, shape, WIDTHS(1, width, width));
    else
      add_shape(arena, &shapes, shape, WIDTHS(width, code >= EXPR_PLUS ? width : 0));
    /* Counts, and the counts of shifts, have widths of their own. */
    if (code >= EXPR_ASHIFT && code <= EXPR_ROTATE)
      add_shape(arena, &shapes, shape, WIDTHS(width, bit_length(width - 1) + (width == 1)));
    if (code >= EXPR_CLZ && code <= EXPR_PARITY) {
      shape.width = (uint8_t)((width + 1) / 2);
      add_shape(arena, &shapes, shape, WIDTHS(width));
    }
  }
  return shapes;
}

/* A shape under test. At small widths its results are worked out once. */
struct subject {
  struct verifier *verifier;
  const struct expr *expr;
  bool is_small;
  int8_t results[1 << (SMALL_WIDTH_LIMIT * EXPR_MAX_OPERANDS)]; /* -1 if unspecified. */
};

static unsigned operand_width(const struct expr *expr, unsigned index) {
  return index < expr->operand_count ? expr->operand[index]->width : 0;
}

static unsigned total_width(const struct expr *expr) {
  return operand_width(expr, 0) + operand_width(expr, 1) + operand_width(expr, 2);
}

static void unpack(const struct expr *expr, unsigned packed, uint64_t *values) {
  for (unsigned i = 0; i < EXPR_MAX_OPERANDS; i++) {
    values[i] = packed & low_mask(operand_width(expr, i));
    packed >>= operand_width(expr, i);
  }
}

static void tabulate(struct subject *subject) {
  for (unsigned packed = 0; packed < 1U << total_width(subject->expr); packed++) {
    uint64_t values[EXPR_MAX_OPERANDS];
    uint64_t result = 0;
    unpack(subject->expr, packed, values);
    subject->results[packed] =
        (int8_t)(exact_result(subject->expr, values, &result) ? (int)result : -1);
  }
}

static bool evaluate(const struct subject *subject, const uint64_t *values, uint64_t *result) {
  const struct expr *expr = subject->expr;
  if (!subject->is_small)
    return exact_result(expr, values, result);
  const uint64_t upper = values[1] | values[2] << operand_width(expr, 1);
  const int8_t entry = subject->results[values[0] | upper << operand_width(expr, 0)];
  *result = (uint8_t)entry;
  return entry >= 0;
}

static void for_each_subject(struct verifier *verifier,
                             void (*test)(const struct subject *subject, void *data), void *data) {
  static const unsigned widths[] = {1, 2, 3, 4, 8, 13, 16, 32, 64};
  for (size_t i = 0; i < COUNT_OF(widths); i++) {
    const struct shapes shapes = shapes_of_width(verifier->arena, widths[i]);
    for (unsigned j = 0; j < shapes.count; j++) {
      struct subject subject = {.verifier = verifier,
                                .expr = shapes.items[j],
                                .is_small = widths[i] <= verifier->exhaustive_width};
      if (subject.is_small)
        tabulate(&subject);
      test(&subject, data);
    }
  }
}

static void try_transfer(const struct subject *subject, const struct sample *a,
                         const struct sample *b, const struct sample *c) {
  const struct expr *expr = subject->expr;
  const struct fact fact = fact_of_operator(expr, (const struct fact[]){a->fact, b->fact, c->fact});
  bool sound = fact.width == expr->width && sample_is_well_formed(fact);
  for (unsigned i = 0; i < a->count; i++)
    for (unsigned j = 0; j < b->count; j++)
      for (unsigned k = 0; k < c->count; k++) {
        const uint64_t values[] = {a->values[i], b->values[j], c->values[k]};
        uint64_t result = 0;
        sound &= evaluate(subject, values, &result)
                     ? sample_allows(fact, result)
                     : !(fact.zeros | fact.ones) &&
                           (uint64_t)fact.max == low_mask(fact.width - 1) && fact.min == ~fact.max;
      }
  verify_that(subject->verifier, sound,
              "operator %d of " FACT_FORMAT " and " FACT_FORMAT " gives " FACT_FORMAT, expr->code,
              FACT_FIELDS(a->fact), FACT_FIELDS(b->fact), FACT_FIELDS(fact));
}

/* `data` lists every fact by its width, where width 0 stands for an absent operand. */
static void test_transfer(const struct subject *subject, void *data) {
  const struct samples *all = data;
  const struct expr *expr = subject->expr;
  if (subject->is_small) {
    const struct samples a = all[operand_width(expr, 0)];
    const struct samples b = all[operand_width(expr, 1)];
    const struct samples c = all[operand_width(expr, 2)];
    for (unsigned i = 0; i < a.count; i++)
      for (unsigned j = 0; j < b.count; j++)
        for (unsigned k = 0; k < c.count; k++)
          try_transfer(subject, &a.items[i], &b.items[j], &c.items[k]);
    return;
  }
  for (unsigned trial = 0; trial < subject->verifier->trials; trial++) {
    struct sample operands[EXPR_MAX_OPERANDS];
    for (unsigned i = 0; i < EXPR_MAX_OPERANDS; i++)
      operands[i] = i < expr->operand_count
                        ? sample_random(subject->verifier, operand_width(expr, i))
                        : all[0].items[0];
    try_transfer(subject, &operands[0], &operands[1], &operands[2]);
  }
}

void verify_transfers(struct verifier *verifier) {
  struct sample absent = {.count = 1};
  struct samples all[SMALL_WIDTH_LIMIT + 1] = {{&absent, 1}};
  for (unsigned width = 1; width <= verifier->exhaustive_width; width++)
    all[width] = sample_all(verifier, width);
  for_each_subject(verifier, test_transfer, all);
}

/* Flips those of the `flips` that are not demanded, first with no operand a constant and then with
 * each in turn. The demanded bits of the result must stay. */
static void try_demand(const struct subject *subject, const uint64_t *values, const uint64_t *flips,
                       uint64_t demand) {
  const unsigned count = subject->expr->operand_count;
  uint64_t before = 0;
  if (!evaluate(subject, values, &before))
    return;
  for (unsigned fixed = 0; fixed <= count; fixed++) {
    struct expr expr = *subject->expr;
    struct expr constant = {.code = EXPR_CONST, .width = (uint8_t)operand_width(&expr, fixed)};
    if (fixed < count) {
      constant.value = values[fixed];
      expr.operand[fixed] = &constant;
    }
    uint64_t changed[EXPR_MAX_OPERANDS] = {0};
    for (unsigned i = 0; i < count; i++)
      changed[i] = values[i] ^ (i == fixed ? 0 : flips[i] & ~demand_of_operand(&expr, i, demand));
    uint64_t after = 0;
    const bool specified = evaluate(subject, changed, &after);
    verify_that(subject->verifier, !demand || (specified && !((before ^ after) & demand)),
                "bits %#" PRIx64 " of operator %d at width %u differ between (%#" PRIx64
                ", %#" PRIx64 ") and (%#" PRIx64 ", %#" PRIx64 ")",
                demand, expr.code, expr.width, values[0], values[1], changed[0], changed[1]);
  }
}

static void test_demand(const struct subject *subject, void *data) {
  (void)data;
  const struct expr *expr = subject->expr;
  uint64_t values[EXPR_MAX_OPERANDS] = {0};
  uint64_t flips[EXPR_MAX_OPERANDS] = {0};
  if (subject->is_small) {
    const unsigned bits = total_width(expr);
    for (unsigned packed = 0; packed < 1U << (2 * bits + expr->width); packed++) {
      unpack(expr, packed, values);
      unpack(expr, packed >> bits, flips);
      try_demand(subject, values, flips, packed >> 2 * bits);
    }
    return;
  }
  for (unsigned trial = 0; trial < subject->verifier->trials; trial++) {
    for (unsigned i = 0; i < expr->operand_count; i++) {
      values[i] = verify_value(subject->verifier, operand_width(expr, i));
      flips[i] = verify_value(subject->verifier, operand_width(expr, i));
    }
    try_demand(subject, values, flips, verify_value(subject->verifier, expr->width));
  }
}

void verify_demands(struct verifier *verifier) { for_each_subject(verifier, test_demand, NULL); }
