#include "unit/check/builder.h"

#include "support/bits.h"

/* In the order of the condition codes. */
enum { EQUALITY = 0x3, SIGNED_ORDER = 0x3C, UNSIGNED_ORDER = 0x3C0 };

struct graph *begin_function(enum stage stage, unsigned word_width) {
  static const struct flag_mode modes[] = {
      {"none", 0, 0},
      {"signed", EQUALITY | SIGNED_ORDER, 6},
      {"unsigned", EQUALITY | UNSIGNED_ORDER, 6},
  };
  struct graph *graph = graph_create(arena_create(), stage, word_width);
  graph->flag_modes = modes;
  graph->flag_mode_count = COUNT_OF(modes);
  for (reg_id reg = 1; reg <= LAST_GENERAL; reg++)
    graph->registers[reg] =
        (struct register_info){.kind = REGISTER_GENERAL, .width = (uint8_t)word_width};
  graph->registers[FLAGS] = (struct register_info){.kind = REGISTER_FLAGS, .width = 64};
  graph->registers[STACK_POINTER] =
      (struct register_info){.kind = REGISTER_FIXED, .width = (uint8_t)word_width};
  struct insn *entry = append(graph_add_block(graph, 1), insn_create_opaque(graph));
  for (reg_id reg = 1; reg <= STACK_POINTER; reg++)
    insn_add_write(graph, entry, reg);
  return graph;
}

static struct insn *effect_insn(struct graph *graph, enum effect_kind kind,
                                const struct expr *target, const struct expr *value) {
  return insn_create(graph, &(struct effect){kind, target, value, false}, 1);
}

struct insn *set_insn(struct graph *graph, reg_id reg, const struct expr *value) {
  return effect_insn(graph, EFFECT_SET,
                     value->flag_mode ? expr_flags(graph->arena, value->flag_mode, reg)
                                      : expr_reg(graph->arena, value->width, reg),
                     value);
}

struct insn *store_insn(struct graph *graph, const struct expr *address, const struct expr *value) {
  return effect_insn(graph, EFFECT_STORE, expr_unary(graph->arena, EXPR_MEM, value->width, address),
                     value);
}

struct insn *branch_insn(struct graph *graph, const struct expr *condition) {
  static const struct expr label = {.code = EXPR_OTHER, .width = 64};
  return effect_insn(graph, EFFECT_BRANCH, &label, condition);
}

struct insn *use_insn(struct graph *graph, reg_id reg) {
  struct insn *insn = insn_create_opaque(graph);
  insn->traits = TRAIT_BARRIER;
  insn_add_read(graph, insn, reg);
  return insn;
}

const struct expr *flags_test(struct graph *graph, enum expr_code code, unsigned mode) {
  return expr_binary(graph->arena, code, 32, expr_flags(graph->arena, mode, FLAGS),
                     expr_const(graph->arena, 64, 0));
}
