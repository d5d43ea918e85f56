#include "unit/check/interpreter.h"

#include "support/bits.h"
#include "unit/test.h"

enum { RUNS_EACH = 24, STEP_LIMIT = 24, REGISTER_LIMIT = 128, STORED_BYTE_LIMIT = 512 };

/* Flags are kept as the outcome of every condition, a bit for each, with their mode above. */
enum { FLAG_MODE_SHIFT = 16 };

struct run {
  const struct graph *graph;
  uint64_t seed, digest;
  unsigned step;
  bool taken;
  uint64_t registers[REGISTER_LIMIT];
  struct {
    uint64_t address;
    uint8_t value;
  } stored[STORED_BYTE_LIMIT];
  unsigned stored_count;
};

static uint64_t mix(uint64_t a, uint64_t b) {
  struct random random = {a * 0x2545F4914F6CDD1D + b};
  return random_next(&random);
}

static bool holds(enum expr_code code, uint64_t a, uint64_t b, unsigned width) {
  const int64_t x = sign_extend(a, width);
  const int64_t y = sign_extend(b, width);
  const bool outcomes[] = {a == b, a != b,  (x < y), x >= y,  (x > y),
                           x <= y, (a < b), a >= b,  (a > b), a <= b};
  return outcomes[code - EXPR_EQ];
}

static uint64_t shifted(enum expr_code code, uint64_t a, uint64_t count, unsigned width) {
  if (code == EXPR_ROTATE)
    return rotate_left(a, (unsigned)(count % width), width);
  if (count >= width)
    count = mix(count, code) % (width + 1);
  if (code == EXPR_ASHIFTRT)
    return (uint64_t)(sign_extend(a, width) >> (count < width ? count : width - 1));
  if (count == width)
    return 0;
  return code == EXPR_ASHIFT ? a << count : a >> count;
}

static uint64_t divided(enum expr_code code, uint64_t a, uint64_t b, unsigned width) {
  if (b && (code == EXPR_UDIV || code == EXPR_UMOD))
    return code == EXPR_UDIV ? a / b : a % b;
  if (!b || (a == single_bit(width - 1) && b == low_mask(width)))
    return mix(a, b);
  const int64_t x = sign_extend(a, width);
  const int64_t y = sign_extend(b, width);
  return (uint64_t)(code == EXPR_DIV ? x / y : x % y);
}

static uint64_t of_one(const struct expr *expr, uint64_t a) {
  const unsigned from = expr->operand[0]->width;
  switch (expr->code) {
  case EXPR_NEG:
    return -a;
  case EXPR_NOT:
    return ~a;
  case EXPR_ABS:
    return sign_extend(a, from) < 0 ? -a : a;
  case EXPR_BSWAP:
    return __builtin_bswap64(a) >> (64 - from);
  case EXPR_CLZ:
    return a ? from - bit_length(a) : UINT64_MAX;
  case EXPR_CTZ:
    return a ? trailing_zeros(a) : UINT64_MAX;
  case EXPR_POPCOUNT:
    return population(a);
  case EXPR_PARITY:
    return population(a) & 1;
  case EXPR_SIGN_EXTEND:
    return (uint64_t)sign_extend(a, from);
  case EXPR_ZERO_EXTRACT:
    return a >> expr->position & low_mask(expr->size);
  case EXPR_SIGN_EXTRACT:
    return (uint64_t)sign_extend(a >> expr->position, expr->size);
  default:
    return a;
  }
}

static uint64_t of_two(const struct expr *expr, uint64_t a, uint64_t b) {
  const uint64_t field = low_mask(expr->size) << expr->position;
  switch (expr->code) {
  case EXPR_PLUS:
    return a + b;
  case EXPR_MINUS:
    return a - b;
  case EXPR_MULT:
    return a * b;
  case EXPR_AND:
    return a & b;
  case EXPR_IOR:
    return a | b;
  case EXPR_XOR:
    return a ^ b;
  case EXPR_INSERT:
    return (a & ~field) | (b << expr->position & field);
  default:
    if (expr_is_condition(expr->code))
      return holds(expr->code, a, b, expr->operand[0]->width);
    return expr->code >= EXPR_ASHIFT ? shifted(expr->code, a, b, expr->width)
                                     : divided(expr->code, a, b, expr->width);
  }
}

uint64_t operator_value(const struct expr *expr, const uint64_t *operands) {
  if (expr->code == EXPR_CONST)
    return expr->value;
  if (expr->code == EXPR_IF_THEN_ELSE)
    return operands[operands[0] ? 1 : 2];
  return low_mask(expr->width) &
         (expr->operand_count == 1 ? of_one(expr, operands[0])
                                   : of_two(expr, operands[0], operands[1]));
}

static unsigned byte_shift(const struct run *run, unsigned width, unsigned byte) {
  return run->graph->is_big_endian ? width - 8 - 8 * byte : 8 * byte;
}

static uint64_t load(const struct run *run, uint64_t address, unsigned width) {
  uint64_t value = 0;
  for (unsigned byte = 0; byte < width / 8; byte++) {
    const uint64_t place = (address + byte) & low_mask(run->graph->word_width);
    unsigned i = run->stored_count;
    while (i && run->stored[i - 1].address != place)
      i--;
    value |= (i ? run->stored[i - 1].value : mix(run->seed, place) & 0xFF)
             << byte_shift(run, width, byte);
  }
  return value;
}

/* Between two opaque insns, only what the stores leave in each byte shows. */
static void store(struct run *run, uint64_t address, uint64_t value, unsigned width) {
  for (unsigned byte = 0; byte < width / 8; byte++) {
    const uint64_t place = (address + byte) & low_mask(run->graph->word_width);
    const uint8_t stored = (uint8_t)(value >> byte_shift(run, width, byte));
    run->digest += mix(place, stored) - mix(place, load(run, place, 8));
    run->stored[run->stored_count].address = place;
    run->stored[run->stored_count++].value = stored;
  }
}

static uint64_t flags_of(const struct expr *compare, uint64_t a, uint64_t b) {
  uint64_t flags = (uint64_t)compare->flag_mode << FLAG_MODE_SHIFT;
  for (enum expr_code code = EXPR_EQ; code <= EXPR_LEU; code++)
    flags |= holds(code, a, b, compare->operand[0]->width) ? condition_bit(code) : 0;
  return flags;
}

static bool flags_show(const struct run *run, const struct expr *test, uint64_t flags) {
  const uint64_t mode = flags >> FLAG_MODE_SHIFT;
  const struct flag_mode *modes = run->graph->flag_modes;
  if (mode < run->graph->flag_mode_count &&
      (modes[mode].conditions & modes[test->operand[0]->flag_mode].conditions &
       condition_bit(test->code)))
    return flags & condition_bit(test->code);
  return mix(flags, test->code) & 1;
}

static uint64_t value_of(const struct run *run, const struct expr *expr) {
  uint64_t operands[EXPR_MAX_OPERANDS] = {0};
  for (unsigned i = 0; i < expr->operand_count; i++)
    operands[i] = value_of(run, expr->operand[i]);
  if (expr->code == EXPR_REG)
    return run->registers[expr->reg] & low_mask(expr->width);
  if (expr->code == EXPR_MEM)
    return load(run, operands[0], expr->width);
  if (expr->code == EXPR_COMPARE)
    return flags_of(expr, operands[0], operands[1]);
  if (expr_is_condition(expr->code) && expr->operand[0]->flag_mode)
    return flags_show(run, expr, operands[0]);
  return operator_value(expr, operands);
}

static uint64_t unknown(const struct run *run, const struct insn *insn, uint64_t cause) {
  struct random random = {mix(mix(run->seed, insn->id), cause)};
  return random_edgy(&random);
}

static void run_opaque(struct run *run, const struct insn *insn) {
  run->digest = mix(run->digest, insn->id);
  for (unsigned i = 0; i < insn->read_count; i++) {
    const reg_id reg = insn->reads[i];
    run->digest = mix(run->digest, run->registers[reg] & low_mask(run->graph->word_width));
  }
  for (unsigned i = 0; i < insn->write_count; i++)
    run->registers[insn->writes[i]] = unknown(run, insn, mix(run->step, i));
}

/* Above a narrow set the machine leaves what its inputs decide, and GCC may count on that once
 * registers are allocated. Before, those bits are anything, whatever is set below them. */
static uint64_t upper_bits(const struct run *run, const struct insn *insn, uint64_t value) {
  return unknown(run, insn, run->graph->stage == STAGE_LATE ? value : 0) &
         ~low_mask(insn->effects->target->width);
}

/* The tests' insns have one effect each. */
static void run_effect(struct run *run, const struct insn *insn) {
  const struct effect *effect = &insn->effects[0];
  const struct expr *target = effect->target;
  const uint64_t value = value_of(run, effect->value);
  if (effect->kind == EFFECT_BRANCH)
    run->taken = value;
  else if (effect->kind == EFFECT_STORE)
    store(run, value_of(run, target->operand[0]), value, target->width);
  else
    run->registers[target->reg] = value | upper_bits(run, insn, value);
}

uint64_t run_digest(const struct graph *graph, uint64_t seed) {
  struct run run = {.graph = graph, .seed = seed};
  for (const struct block *block = graph->blocks[0]; block && run.step < STEP_LIMIT; run.step++) {
    for (const struct insn *insn = block->first; insn; insn = insn->next)
      (insn->opaque ? run_opaque : run_effect)(&run, insn);
    const struct block *next = NULL;
    for (unsigned i = 0; i < block->successor_count; i++)
      if (block->successors[i]->kind != (run.taken ? EDGE_NOT_TAKEN : EDGE_TAKEN))
        next = block->successors[i]->to;
    block = next;
    run.digest = mix(run.digest, block ? block->index : 0);
  }
  return run.digest;
}

uint64_t digest_of_runs(const struct graph *graph) {
  uint64_t digest = 0;
  for (uint64_t seed = 0; seed < RUNS_EACH; seed++)
    digest += run_digest(graph, seed);
  return digest;
}
