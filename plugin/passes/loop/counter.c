#include "passes/loop/counter.h"

#include "analysis/facts.h"
#include "support/arena.h"
#include "support/bits.h"

enum { NARROWEST_COUNTER = 32, RANGE_LIMIT = 512 };

struct counter_step step_in(const struct expr *value, reg_id reg) {
  int64_t amount = 0;
  if (value->code == EXPR_ZERO_EXTEND || value->code == EXPR_SIGN_EXTEND)
    value = value->operand[0];
  if (value->code == EXPR_PLUS && value->operand[1]->code == EXPR_CONST) {
    amount = sign_extend(value->operand[1]->value, value->width);
    value = value->operand[0];
  }
  const bool is_step =
      value->code == EXPR_REG && value->reg == reg && value->width >= NARROWEST_COUNTER;
  return (struct counter_step){amount, is_step ? value->width : 0};
}

struct counter_step step_by(const struct insn *insn, reg_id reg) {
  const struct effect *set = insn_set_of(insn, reg);
  return set ? step_in(set->value, reg) : (struct counter_step){0, 0};
}

static bool note_steps(struct counter *counter, const struct block *block) {
  for (const struct insn *insn = block->first; insn; insn = insn->next) {
    if (!insn_writes(insn, counter->reg))
      continue;
    const struct counter_step step = step_by(insn, counter->reg);
    if (!step.width)
      return false;
    counter->width = step.width < counter->width ? step.width : counter->width;
    counter->stride = counter->stride ? counter->stride : step.amount;
  }
  return true;
}

static bool take_in(struct counter *counter, struct arena *arena, struct block *block) {
  ARENA_APPEND(arena, counter->blocks, counter->block_count) = block;
  counter->places[block->index] = (uint16_t)counter->block_count;
  return counter->block_count < RANGE_LIMIT;
}

bool counter_find(struct counter *counter, const struct graph *graph, struct block *start,
                  reg_id reg) {
  *counter = (struct counter){.reg = reg, .width = graph->word_width};
  if (!start->loop || graph->registers[reg].kind != REGISTER_GENERAL ||
      !live_at_entry(start, reg) || !note_steps(counter, start))
    return false;
  counter->places = ARENA_NEW(graph->arena, uint16_t, graph->block_count);
  take_in(counter, graph->arena, start);
  bool comes_round = false;
  for (unsigned i = 0; i < counter->block_count; i++) {
    const struct block *block = counter->blocks[i];
    for (unsigned s = 0; s < block->successor_count; s++) {
      struct block *next = block->successors[s]->to;
      comes_round |= next == start;
      if (!live_at_entry(next, reg))
        continue;
      if (block->successors[s]->kind == EDGE_IRREGULAR ||
          (!counter_covers(counter, next) && loop_contains(start->loop, next) &&
           !(note_steps(counter, next) && take_in(counter, graph->arena, next))))
        return false;
    }
  }
  return comes_round && counter->stride;
}
