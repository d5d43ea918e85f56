/* Runs random functions, with joins and loops, and holds the solvers to what really happens: every
 * fact is true, and no undemanded bit can change the outcome. The same after random edits. */
#include "analysis/facts.h"
#include "support/arena.h"
#include "support/bits.h"
#include "unit/test.h"

enum { REGISTERS = 4, FLAGS = REGISTERS, BLOCKS = 6, STEPS = 60, FUNCTIONS = 400, RUNS = 6 };

static const struct flag_mode modes[] = {{NULL, 0, 0},
                                         {"any", CONDITIONS_SIGNED | CONDITIONS_UNSIGNED, 2}};

static struct graph *empty_graph(void) {
  struct graph *graph = graph_create(arena_create(), STAGE_LATE, 64);
  graph->flag_modes = modes;
  graph->flag_mode_count = COUNT_OF(modes);
  for (reg_id reg = 0; reg <= FLAGS; reg++)
    graph->registers[reg].kind = reg == FLAGS ? REGISTER_FLAGS : REGISTER_GENERAL;
  return graph;
}

static struct insn *set(struct graph *graph, const struct expr *target, const struct expr *value) {
  return insn_create(graph, &(struct effect){EFFECT_SET, target, value, false}, 1);
}

static struct insn *branch(struct graph *graph, const struct expr *condition) {
  const struct effect effect = {EFFECT_BRANCH, expr_const(graph->arena, 1, 0), condition, false};
  return insn_create(graph, &effect, 1);
}

static struct insn *observe(struct graph *graph, reg_id reg) {
  struct insn *insn = insn_create_opaque(graph);
  insn_add_read(graph, insn, reg);
  return insn;
}

static const struct expr *any_register(struct graph *graph, struct random *random, unsigned width) {
  return expr_reg(graph->arena, width, (reg_id)random_below(random, REGISTERS));
}

static const struct expr *any_operand(struct graph *graph, struct random *random, unsigned width) {
  return random_below(random, 2) ? any_register(graph, random, width)
                                 : expr_const(graph->arena, width, random_below(random, 300));
}

static struct insn *any_insn(struct graph *graph, struct random *random) {
  static const enum expr_code codes[] = {EXPR_PLUS, EXPR_AND, EXPR_XOR, EXPR_LSHIFTRT};
  const unsigned width = random_below(random, 2) ? 32 : 64;
  const struct expr *target = any_register(graph, random, width);
  const uint64_t choice = random_below(random, COUNT_OF(codes) + 2);
  if (choice == COUNT_OF(codes))
    return set(graph, target, any_operand(graph, random, width));
  if (choice > COUNT_OF(codes))
    return set(graph, target,
               expr_extend(graph->arena, random_below(random, 2), width,
                           any_register(graph, random, width / 2)));
  const struct expr *right = codes[choice] == EXPR_LSHIFTRT
                                 ? expr_const(graph->arena, width, random_below(random, width))
                                 : any_operand(graph, random, width);
  const struct expr *left = any_register(graph, random, width);
  return set(graph, target, expr_binary(graph->arena, codes[choice], width, left, right));
}

static void end_in_branch(struct graph *graph, struct random *random, struct block *block) {
  static const enum expr_code conditions[] = {EXPR_EQ, EXPR_LT, EXPR_LTU};
  struct arena *arena = graph->arena;
  const unsigned width = random_below(random, 2) ? 32 : 64;
  const struct expr *flags = expr_flags(arena, 1, FLAGS);
  const struct expr *left = any_register(graph, random, width);
  block_insert(block, NULL,
               set(graph, flags, expr_compare(arena, 1, left, any_operand(graph, random, width))));
  if (random_below(random, 2))
    block_insert(block, NULL, any_insn(graph, random));
  block_insert(block, NULL,
               branch(graph, expr_binary(arena, conditions[random_below(random, 3)], 1, flags,
                                         expr_const(arena, 64, 0))));
}

static struct graph *any_graph(struct random *random) {
  struct graph *graph = empty_graph();
  for (unsigned b = 0; b < BLOCKS; b++)
    graph_add_block(graph, 1);
  for (unsigned b = 0; b + 1 < BLOCKS; b++) {
    struct block *block = graph->blocks[b];
    for (uint64_t n = random_below(random, 4); n; n--)
      block_insert(block, NULL, any_insn(graph, random));
    end_in_branch(graph, random, block);
    graph_add_edge(graph, block, graph->blocks[1 + random_below(random, BLOCKS - 1)], EDGE_TAKEN);
    graph_add_edge(graph, block, graph->blocks[b + 1], EDGE_NOT_TAKEN);
  }
  block_insert(graph->blocks[BLOCKS - 1], NULL, observe(graph, 0));
  graph_order_blocks(graph);
  return graph;
}

struct machine {
  uint64_t registers[REGISTERS];
  int64_t compared[2];
};

static uint64_t value_of(const struct machine *machine, const struct expr *expr) {
  if (expr->code == EXPR_CONST || expr->code == EXPR_REG)
    return expr->code == EXPR_CONST ? expr->value
                                    : machine->registers[expr->reg] & low_mask(expr->width);
  const uint64_t a = value_of(machine, expr->operand[0]);
  if (expr->operand_count == 1)
    return expr->code == EXPR_SIGN_EXTEND
               ? (uint64_t)sign_extend(a, expr->operand[0]->width) & low_mask(expr->width)
               : a;
  const uint64_t b = value_of(machine, expr->operand[1]);
  if (expr->code == EXPR_PLUS)
    return (a + b) & low_mask(expr->width);
  if (expr->code == EXPR_LSHIFTRT)
    return a >> b;
  return expr->code == EXPR_AND ? a & b : a ^ b;
}

static bool holds(const struct machine *machine, enum expr_code condition) {
  const int64_t *pair = machine->compared;
  if (condition == EXPR_LTU)
    return (uint64_t)pair[0] < (uint64_t)pair[1];
  return condition == EXPR_EQ ? pair[0] == pair[1] : pair[0] < pair[1];
}

static bool describes(struct register_fact fact, uint64_t value) {
  const int64_t word = sign_extend(value, 32);
  return !(value & fact.zeros) && !(~value & fact.ones) && (int64_t)value >= fact.min &&
         (int64_t)value <= fact.max && word >= fact.word_min && word <= fact.word_max;
}

static void execute(struct machine *machine, const struct effect *effect, struct random *garbage) {
  for (unsigned i = 0; effect->value->code == EXPR_COMPARE && i < 2; i++) {
    const struct expr *operand = effect->value->operand[i];
    machine->compared[i] = sign_extend(value_of(machine, operand), operand->width);
  }
  if (effect->kind == EFFECT_SET && !effect->target->flag_mode)
    machine->registers[effect->target->reg] =
        value_of(machine, effect->value) | (random_next(garbage) & ~low_mask(effect->value->width));
}

/* Gives a digest of the path and the result. With `noise`, it scrambles undemanded bits as it
 * goes; without, it checks the facts. */
static uint64_t run(const struct graph *graph, uint64_t seed, struct random *noise) {
  struct random random = {seed};
  struct machine machine = {{0}, {0}};
  for (reg_id reg = 0; reg < REGISTERS; reg++)
    machine.registers[reg] = random_edgy(&random);
  uint64_t digest = 0;
  const struct block *block = graph->blocks[0];
  for (unsigned step = 0; step < STEPS && block->successor_count; step++) {
    for (const struct insn *insn = block->first; insn; insn = insn->next) {
      for (reg_id reg = 0; reg < REGISTERS; reg++) {
        if (noise)
          machine.registers[reg] ^= random_next(noise) & ~demand_before(insn, reg);
        else
          CHECK(describes(fact_before(insn, reg), machine.registers[reg]));
      }
      execute(&machine, &insn->effects[0], &random);
    }
    block = block->successors[!holds(&machine, block->last->effects[0].value->code)]->to;
    digest = digest * 31 + block->index;
  }
  return block->successor_count ? digest : digest ^ machine.registers[0];
}

static void check_against_runs(const struct graph *graph, struct random *random) {
  for (unsigned i = 0; i < RUNS; i++) {
    const uint64_t seed = random_next(random);
    CHECK_EQUAL(run(graph, seed, random), run(graph, seed, NULL));
  }
}

static void change_one_insn(struct graph *graph, struct facts *facts, struct random *random) {
  struct block *block = graph->blocks[random_below(random, graph->block_count)];
  if (!block->successor_count)
    return;
  struct edit edit = edit_begin(graph);
  if (random_below(random, 2) && !insn_writes(block->first, FLAGS))
    edit_remove(&edit, block->first);
  else
    edit_insert_at_end(&edit, block, any_insn(graph, random));
  const struct expr *reopened = any_register(graph, random, 64);
  edit_add_invariant(&edit, graph->blocks[random_below(random, graph->block_count)], reopened,
                     reopened);
  edit_apply(&edit);
  facts_update(facts, &edit);
}

static void facts_hold_through_edits(void) {
  struct random random = {1};
  for (unsigned i = 0; i < FUNCTIONS; i++) {
    struct graph *graph = any_graph(&random);
    struct facts *facts = facts_solve(graph);
    facts_keep_values(facts, true);
    for (unsigned round = 0; round < 4; round++) {
      check_against_runs(graph, &random);
      change_one_insn(graph, facts, &random);
    }
    check_against_runs(graph, &random);
    arena_destroy(graph->arena);
  }
}

/* r0 = 0; do r0 = r0 + 1; while (r0 < r1), on words; then the low byte of r2 is stored. */
static void a_counter_is_seen_not_to_wrap(void) {
  struct graph *graph = empty_graph();
  struct arena *arena = graph->arena;
  struct block *start = graph_add_block(graph, 1);
  struct block *loop = graph_add_block(graph, 10);
  struct block *end = graph_add_block(graph, 1);
  const struct expr *counter = expr_reg(arena, 32, 0);
  block_insert(start, NULL, set(graph, counter, expr_const(arena, 32, 0)));
  block_insert(
      loop, NULL,
      set(graph, counter, expr_binary(arena, EXPR_PLUS, 32, counter, expr_const(arena, 32, 1))));
  block_insert(loop, NULL,
               branch(graph, expr_binary(arena, EXPR_LT, 1, counter, expr_reg(arena, 32, 1))));
  block_insert(
      end, NULL,
      set(graph, expr_reg(arena, 64, 3), expr_extend(arena, false, 64, expr_reg(arena, 8, 2))));
  block_insert(end, NULL, observe(graph, 3));
  graph_add_edge(graph, start, loop, EDGE_PLAIN);
  graph_add_edge(graph, loop, loop, EDGE_TAKEN);
  graph_add_edge(graph, loop, end, EDGE_NOT_TAKEN);
  graph_order_blocks(graph);
  facts_keep_values(facts_solve(graph), true);

  CHECK_EQUAL(fact_at_entry(loop, 0).word_min, 0);
  CHECK_EQUAL(fact_at_entry(loop, 0).word_max, INT32_MAX - 1);
  CHECK_EQUAL(demand_at_entry(start, 2), 0xff);
  CHECK_EQUAL(demand_at_entry(loop, 1), UINT32_MAX);
  CHECK(!live_at_entry(start, 0) && !live_at_entry(end, 0));
  CHECK(loop->loop && !start->loop && !end->loop);
  arena_destroy(arena);
}

int main(void) {
  RUN(facts_hold_through_edits);
  RUN(a_counter_is_seen_not_to_wrap);
  return test_status();
}
