#include "passes/compare/value.h"

#include "support/arena.h"
#include "support/bits.h"

#include <string.h>

enum { DEFINITION_DEPTH = 5, TRUNCATION_HEIGHT = 6 };

void values_begin(struct values *values, const struct graph *graph, const struct block *block) {
  values->graph = graph;
  values->block = block;
  values->exhausted = false;
  values->count = values->definition_count = 0;
  values->lesson_count = 1;
  memset((void *)values->buckets, 0, sizeof values->buckets);
}

static bool same_node(const struct expr *a, const struct expr *b) {
  return a->code == b->code && a->width == b->width && a->value == b->value && a->reg == b->reg &&
         a->operand[0] == b->operand[0] && a->operand[1] == b->operand[1] &&
         a->operand[2] == b->operand[2] && a->position == b->position && a->size == b->size;
}

static unsigned number_of(const struct expr *node) { return ((const struct value *)node)->number; }

/* Operands that commute stand in the order of their making, with a constant last. */
static void order_operands(struct expr *key) {
  const struct expr *first = key->operand[0];
  const struct expr *second = key->operand[1];
  const bool commutes = key->code == EXPR_PLUS || (key->code >= EXPR_AND && key->code <= EXPR_XOR);
  if (commutes && second->code != EXPR_CONST &&
      (first->code == EXPR_CONST || number_of(first) > number_of(second))) {
    key->operand[0] = second;
    key->operand[1] = first;
  }
}

static uint32_t mixed(uint64_t bits) { return (bits + 1) * UINT64_C(0x9e3779b97f4a7c15) >> 32; }

/* Encodings see through an operator with one unknown operand, and through one that compares two. */
static uint32_t shape_of(const struct value *value) {
  const struct expr *expr = &value->expr;
  if (expr->code == EXPR_REG || expr->code == EXPR_MEM || expr->code == EXPR_OTHER)
    return mixed(value->number);
  if (expr->code == EXPR_INSERT && !expr->position)
    return value_shape(value_operand(value, 1), NULL);
  const uint32_t first = expr->operand_count ? value_shape(value_operand(value, 0), NULL) : 0;
  const uint32_t second = expr->operand_count > 1 ? value_shape(value_operand(value, 1), NULL) : 0;
  const bool compares =
      expr->code == EXPR_MINUS || expr->code == EXPR_XOR || expr_is_condition(expr->code);
  return first + second + (first && second && !compares ? expr->code : 0);
}

static struct value *intern(struct values *values, struct expr key) {
  order_operands(&key);
  uint64_t hash = key.value + key.reg + (key.code << 8) + key.width;
  for (unsigned i = 0; i < key.operand_count; i++)
    hash = hash * VALUE_LIMIT + number_of(key.operand[i]);
  struct value **bucket = &values->buckets[mixed(hash) % VALUE_BUCKETS];
  for (struct value *known = *bucket; known; known = known->next)
    if (same_node(&known->expr, &key))
      return known;
  if (values->count == VALUE_LIMIT) {
    values->exhausted = true;
    return values->nodes[0];
  }
  if (!values->nodes[values->count])
    values->nodes[values->count] = ARENA_NEW(values->graph->lasting, struct value, 1);
  struct value *made = values->nodes[values->count];
  made->expr = key;
  made->number = values->count++;
  made->next = *bucket;
  made->height = made->lesson_count = 0;
  made->shape = shape_of(made);
  struct fact operands[EXPR_MAX_OPERANDS];
  for (unsigned i = 0; i < key.operand_count; i++) {
    const struct value *operand = value_operand(made, i);
    operands[i] = operand->fact;
    made->height = operand->height < made->height ? made->height : operand->height + 1;
  }
  made->fact = fact_of_operator(&made->expr, operands);
  return *bucket = made;
}

struct value *value_constant(struct values *values, unsigned width, uint64_t bits) {
  return intern(
      values,
      (struct expr){.code = EXPR_CONST, .width = (uint8_t)width, .value = bits & low_mask(width)});
}

static struct value *unary(struct values *values, enum expr_code code, unsigned width,
                           const struct value *operand) {
  return intern(values, (struct expr){.code = code,
                                      .width = (uint8_t)width,
                                      .operand_count = 1,
                                      .operand = {&operand->expr}});
}

/* Whether the low bits of the result depend on the low bits of the operands alone. */
static bool commutes_with_truncation(enum expr_code code) {
  return code == EXPR_NEG || code == EXPR_NOT || code == EXPR_PLUS || code == EXPR_MINUS ||
         code == EXPR_AND || code == EXPR_IOR || code == EXPR_XOR;
}

/* Truncation sinks toward the leaves, where wide and narrow forms of one sum become the same. */
static struct value *truncated(struct values *values, struct value *value, unsigned width) {
  struct expr key = value->expr;
  if (key.code == EXPR_ZERO_EXTEND || key.code == EXPR_SIGN_EXTEND || key.code == EXPR_TRUNCATE)
    return value_resized(values, value_operand(value, 0), width, key.code == EXPR_SIGN_EXTEND);
  if (key.code == EXPR_INSERT && !key.position && key.size >= width)
    return value_resized(values, value_operand(value, 1), width, false);
  const bool sinks = commutes_with_truncation(key.code) && value->height <= TRUNCATION_HEIGHT;
  if (!sinks && !expr_is_condition(key.code))
    return unary(values, EXPR_TRUNCATE, width, value);
  key.width = (uint8_t)width;
  for (unsigned i = 0; sinks && i < key.operand_count; i++)
    key.operand[i] = &value_resized(values, value_operand(value, i), width, false)->expr;
  if (key.code == EXPR_AND && key.operand[1]->code == EXPR_CONST &&
      key.operand[1]->value == low_mask(width))
    return (struct value *)key.operand[0];
  return intern(values, key);
}

static void learn(struct values *values, struct value *value, struct fact fact) {
  const struct fact old = value->fact;
  if (!values->exhausted && fact_meet(&value->fact, fact) && value->lesson_count)
    values->lesson_count += old.zeros != value->fact.zeros || old.ones != value->fact.ones ||
                            old.min != value->fact.min || old.max != value->fact.max;
}

struct value *value_resized(struct values *values, struct value *value, unsigned width,
                            bool is_signed) {
  const struct expr *expr = &value->expr;
  if (width == expr->width || values->exhausted)
    return value;
  if (value_is_constant(value))
    return value_constant(values, width, is_signed ? (uint64_t)value->fact.min : expr->value);
  if (width < expr->width) {
    if (value->lesson_count != values->lesson_count)
      value->low[0] = value->low[1] = value->low[2] = NULL;
    value->lesson_count = values->lesson_count;
    struct value **low = &value->low[(width > 8) + (width > 16)];
    if (!*low || (*low)->expr.width != width) {
      *low = truncated(values, value, width);
      learn(values, *low, fact_truncate(value->fact, width));
    }
    return *low;
  }
  if (expr->code == EXPR_ZERO_EXTEND || (expr->code == EXPR_SIGN_EXTEND && is_signed))
    return unary(values, expr->code, width, value_operand(value, 0));
  return unary(values, is_signed ? EXPR_SIGN_EXTEND : EXPR_ZERO_EXTEND, width, value);
}

static const struct insn *writer_before(const struct values *values, const struct insn *position,
                                        reg_id reg) {
  const struct insn *last = values->block->last;
  if (position || (last && !insn_writes(last, reg)))
    return insn_writer_before(position ? position : last, reg);
  return last;
}

static uint64_t name_of(const struct insn *insn) { return insn ? insn->id + UINT64_C(1) : 0; }

static struct value *evaluate(struct values *values, const struct insn *position,
                              const struct expr *expr, unsigned depth);

static struct definition define(struct values *values, const struct insn *writer, reg_id reg,
                                unsigned depth) {
  for (unsigned i = 0; i < values->definition_count; i++)
    if (values->definitions[i].writer == writer && values->definitions[i].reg == reg)
      return values->definitions[i];
  const struct effect *set = writer && depth ? insn_set_of(writer, reg) : NULL;
  struct definition made = {writer, reg, NULL, NULL};
  made.whole = intern(
      values, (struct expr){.code = EXPR_REG, .width = 64, .reg = reg, .value = name_of(writer)});
  if (set && !set->target->flag_mode)
    made.written = evaluate(values, writer, set->value, depth - 1);
  if (values->definition_count < DEFINITION_LIMIT)
    values->definitions[values->definition_count++] = made;
  else
    values->exhausted = true;
  return made;
}

static struct value *read_definition(struct values *values, struct definition definition,
                                     unsigned width) {
  if (definition.written && definition.written->expr.width >= width)
    return value_resized(values, definition.written, width, false);
  const struct register_fact fact = definition.writer
                                        ? fact_after(definition.writer, definition.reg)
                                        : fact_at_entry(values->block, definition.reg);
  struct value *low = value_resized(values, definition.whole, width, false);
  /* A byte or halfword is often read as a word, for bits that are then masked off. */
  if (definition.written && definition.written->expr.width < 32)
    low = intern(values, (struct expr){.code = EXPR_INSERT,
                                       .width = (uint8_t)width,
                                       .operand_count = 2,
                                       .size = definition.written->expr.width,
                                       .operand = {&low->expr, &definition.written->expr}});
  learn(values, low, register_fact_read(fact, width));
  return low;
}

/* Loads are the same if nothing is stored between them, and see a store just before them. */
static struct value *load(struct values *values, const struct insn *position, struct expr key,
                          unsigned depth) {
  const struct insn *writer = position ? position->memory_version : values->block->last;
  if (writer && !insn_may_write_memory(writer))
    writer = writer->memory_version;
  const struct effect *store = writer && writer->effect_count == 1 ? writer->effects : NULL;
  if (depth && store && store->kind == EFFECT_STORE && store->target->width == key.width &&
      &evaluate(values, writer, store->target->operand[0], depth - 1)->expr == key.operand[0])
    return evaluate(values, writer, store->value, depth - 1);
  key.value = name_of(writer);
  return intern(values, key);
}

static struct value *read_flags(struct values *values, const struct insn *position,
                                const struct expr *condition, unsigned depth) {
  const struct expr *flags = condition->operand[0];
  const struct insn *writer = writer_before(values, position, flags->reg);
  const struct effect *set = writer && depth ? insn_set_of(writer, flags->reg) : NULL;
  if (set && set->value->code == EXPR_COMPARE &&
      flags_answer(values->graph, set->value->flag_mode, flags->flag_mode, condition->code)) {
    struct expr direct = *condition;
    direct.operand[0] = set->value->operand[0];
    direct.operand[1] = set->value->operand[1];
    return evaluate(values, writer, &direct, depth - 1);
  }
  return intern(values, (struct expr){.code = EXPR_REG,
                                      .width = condition->width,
                                      .reg = flags->reg,
                                      .value = name_of(writer),
                                      .position = (uint8_t)condition->code,
                                      .size = flags->flag_mode});
}

static struct value *evaluate(struct values *values, const struct insn *position,
                              const struct expr *expr, unsigned depth) {
  if (expr->code == EXPR_REG)
    return read_definition(
        values, define(values, writer_before(values, position, expr->reg), expr->reg, depth),
        expr->width);
  if (expr->code == EXPR_CONST)
    return value_constant(values, expr->width, expr->value);
  if (expr_is_condition(expr->code) && expr->operand[0]->flag_mode)
    return read_flags(values, position, expr, depth);
  struct expr key = *expr;
  key.reg = 0;
  for (unsigned i = 0; i < expr->operand_count; i++)
    key.operand[i] = &evaluate(values, position, expr->operand[i], depth)->expr;
  if (values->exhausted)
    return values->nodes[0];
  if (key.code == EXPR_MEM)
    return load(values, position, key, depth);
  if (key.code >= EXPR_ZERO_EXTEND && key.code <= EXPR_TRUNCATE)
    return value_resized(values, (struct value *)key.operand[0], key.width,
                         key.code == EXPR_SIGN_EXTEND);
  return intern(values, key);
}

struct value *value_read(struct values *values, const struct insn *position,
                         const struct expr *expr) {
  return evaluate(values, position, expr, DEFINITION_DEPTH);
}

/* A definition is numbered after those that it reads, so the first to fit is the original. */
reg_id value_holder(struct values *values, const struct insn *position, const struct value *value) {
  const unsigned width = value->expr.width;
  for (unsigned i = 0; i < values->definition_count; i++) {
    const struct definition definition = values->definitions[i];
    const bool is_alike = definition.whole->shape == value->shape ||
                          (definition.written && definition.written->shape == value->shape);
    if (is_alike && values->graph->registers[definition.reg].kind == REGISTER_GENERAL &&
        (values->graph->stage == STAGE_LATE || !register_is_hard(definition.reg)) &&
        !value_is_constant(value) && read_definition(values, definition, width) == value &&
        writer_before(values, position, definition.reg) == definition.writer)
      return definition.reg;
  }
  return NO_REGISTER;
}
