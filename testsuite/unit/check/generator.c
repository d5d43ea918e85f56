#include "unit/check/generator.h"

#include "support/bits.h"

enum { REGISTERS_USED = 4, MOST_BLOCKS = 6, MOST_INSNS = 5 };

static unsigned below(struct generator *generator, unsigned bound) {
  return (unsigned)random_below(&generator->random, bound);
}

reg_id generate_register(struct generator *generator) {
  return generator->first_register + below(generator, REGISTERS_USED);
}

unsigned generate_width(struct generator *generator) {
  return below(generator, 2) ? generator->graph->word_width : 32;
}

static const struct expr *constant(struct generator *generator, unsigned width) {
  const uint64_t value =
      below(generator, 2) ? below(generator, 20) : random_edgy(&generator->random);
  return expr_const(generator->graph->arena, width, value & low_mask(width));
}

static const struct expr *condition(struct generator *generator, unsigned depth) {
  const unsigned width = generate_width(generator);
  const enum expr_code code = EXPR_EQ + below(generator, 10);
  const struct expr *left = generate_value(generator, width, depth);
  return expr_binary(generator->graph->arena, code, 32, left, generate_value(generator, width, 0));
}

static const struct expr *extension(struct generator *generator, const struct expr *narrow,
                                    unsigned width) {
  return expr_unary(generator->graph->arena, EXPR_ZERO_EXTEND + below(generator, 2), width, narrow);
}

static const struct expr *field(struct generator *generator, const struct expr *whole) {
  struct arena *arena = generator->graph->arena;
  const enum expr_code code = EXPR_ZERO_EXTRACT + below(generator, 3);
  struct expr *result =
      expr_copy(arena, code == EXPR_INSERT ? expr_binary(arena, code, whole->width, whole,
                                                         generate_value(generator, 32, 0))
                                           : expr_unary(arena, code, whole->width, whole));
  result->position = (uint8_t)below(generator, whole->width);
  const unsigned room = whole->width - result->position;
  result->size = (uint8_t)(1 + below(generator, room < 32 ? room : 32));
  return result;
}

static const struct expr *operation(struct generator *generator, const struct expr *left,
                                    unsigned depth) {
  static const enum expr_code common[] = {EXPR_PLUS, EXPR_MINUS, EXPR_AND,
                                          EXPR_AND,  EXPR_IOR,   EXPR_XOR};
  struct arena *arena = generator->graph->arena;
  const unsigned width = left->width;
  const unsigned kind = below(generator, 16);
  const struct expr *right = generate_value(generator, width, below(generator, depth));
  if (kind == 0)
    return expr_unary(arena, EXPR_NEG + below(generator, 8), width, left);
  if (kind == 1)
    return field(generator, left);
  if (kind == 2)
    return expr_choice(arena, condition(generator, 0), left, right);
  if (kind < 5)
    return expr_binary(arena, EXPR_PLUS + below(generator, 14), width, left, right);
  if (kind < 8)
    right = expr_const(arena, 32, below(generator, width));
  return expr_binary(arena,
                     kind < 8 ? EXPR_ASHIFT + below(generator, 4)
                              : common[below(generator, COUNT_OF(common))],
                     width, left, right);
}

const struct expr *generate_value(struct generator *generator, unsigned width, unsigned depth) {
  if (!depth)
    return below(generator, 3)
               ? expr_reg(generator->graph->arena, width, generate_register(generator))
               : constant(generator, width);
  if (width > 8 && !below(generator, 3)) {
    const unsigned narrow = 8 << below(generator, bit_length(width) - 4);
    return extension(generator, generate_value(generator, narrow, depth - 1), width);
  }
  return operation(generator, generate_value(generator, width, depth - 1), depth);
}

static const struct expr *address(struct generator *generator) {
  struct arena *arena = generator->graph->arena;
  const unsigned width = generator->graph->word_width;
  const reg_id base = below(generator, 3) ? STACK_POINTER : generate_register(generator);
  return expr_binary(arena, EXPR_PLUS, width, expr_reg(arena, width, base),
                     expr_const(arena, width, below(generator, 5)));
}

static struct insn *any_insn(struct generator *generator) {
  struct graph *graph = generator->graph;
  const unsigned width = generate_width(generator);
  const unsigned narrow = 8 << below(generator, 2);
  const reg_id reg = generate_register(generator);
  switch (below(generator, 12)) {
  case 0:
    return store_insn(graph, address(generator), expr_reg(graph->arena, narrow, reg));
  case 1:
  case 2: {
    const struct expr *loaded = expr_unary(graph->arena, EXPR_MEM, narrow, address(generator));
    return set_insn(graph, reg, extension(generator, loaded, width));
  }
  case 3:
    return use_insn(graph, reg);
  default:
    return set_insn(graph, reg, generate_value(generator, width, below(generator, 3)));
  }
}

static void end_in_branch(struct generator *generator, struct block *block) {
  struct graph *graph = generator->graph;
  const struct expr *test = condition(generator, 0);
  const unsigned mode = test->code >= EXPR_LTU ? UNSIGNED_FLAGS : SIGNED_FLAGS;
  const unsigned kind = below(generator, 5);
  if (kind > 1)
    append(block, set_insn(graph, FLAGS,
                           expr_compare(graph->arena, mode, test->operand[0], test->operand[1])));
  append(block, branch_insn(graph, kind ? flags_test(graph, test->code, mode) : test));
}

void generate_function(struct generator *generator) {
  const bool early = below(generator, 2);
  const unsigned word_width = below(generator, 5) ? 64 : 32;
  struct graph *graph = begin_function(early ? STAGE_EARLY : STAGE_LATE, word_width);
  graph->is_big_endian = below(generator, 2);
  generator->graph = graph;
  generator->first_register = early ? graph->register_count : 1;
  for (reg_id i = 0; early && i < REGISTERS_USED; i++)
    append(graph->blocks[0],
           set_insn(graph, graph_add_register(graph, REGISTER_GENERAL, word_width),
                    expr_reg(graph->arena, word_width, 1 + i)));
  const unsigned count = 2 + below(generator, MOST_BLOCKS - 1);
  while (graph->block_count < count)
    graph_add_block(graph, 1);
  for (unsigned i = 0; i < count; i++) {
    struct block *block = graph->blocks[i];
    for (unsigned left = 1 + below(generator, MOST_INSNS); left; left--)
      append(block, any_insn(generator));
    const unsigned target = 1 + below(generator, count - 1);
    if (i + 1 == count) {
      append(block, use_insn(graph, generate_register(generator)));
    } else if (target == i + 1) {
      graph_add_edge(graph, block, graph->blocks[i + 1], EDGE_PLAIN);
    } else {
      end_in_branch(generator, block);
      graph_add_edge(graph, block, graph->blocks[target], EDGE_TAKEN);
      graph_add_edge(graph, block, graph->blocks[i + 1], EDGE_NOT_TAKEN);
    }
  }
  graph_order_blocks(graph);
}

struct insn *pick_insn(struct generator *generator) {
  const struct graph *graph = generator->graph;
  struct insn *insn = graph->blocks[random_below(&generator->random, graph->block_count)]->first;
  while (insn && insn->next && random_below(&generator->random, 4))
    insn = insn->next;
  return insn;
}
