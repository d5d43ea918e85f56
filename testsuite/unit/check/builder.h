/* Shorthand for small functions over the hard registers 1 to 6, with one flags register. */
#ifndef ISAOPT_UNIT_CHECK_BUILDER_H
#define ISAOPT_UNIT_CHECK_BUILDER_H

#include "ir/edit.h"
#include "support/arena.h"

enum { LAST_GENERAL = 6, FLAGS = 7, STACK_POINTER = 8 };
/* Signed and unsigned flags each answer equality for the other. */
enum { SIGNED_FLAGS = 1, UNSIGNED_FLAGS };

/* A graph with one block, whose first insn sets every register. Its arena is the caller's. */
struct graph *begin_function(enum stage stage, unsigned word_width);

struct insn *set_insn(struct graph *graph, reg_id reg, const struct expr *value);
struct insn *store_insn(struct graph *graph, const struct expr *address, const struct expr *value);
struct insn *branch_insn(struct graph *graph, const struct expr *condition);
/* An opaque barrier that reads `reg`. */
struct insn *use_insn(struct graph *graph, reg_id reg);
const struct expr *flags_test(struct graph *graph, enum expr_code code, unsigned mode);

static inline struct insn *append(struct block *block, struct insn *insn) {
  block_insert(block, NULL, insn);
  return insn;
}

static inline struct block *follow(struct graph *graph, struct block *from, enum edge_kind kind) {
  struct block *block = graph_add_block(graph, 1);
  graph_add_edge(graph, from, block, kind);
  return block;
}

/* These speak of a variable named `graph`. */
#define REG(width, reg) expr_reg(graph->arena, width, reg)
#define CONST(width, value) expr_const(graph->arena, width, value)
#define UNARY(code, width, a) expr_unary(graph->arena, EXPR_##code, width, a)
#define BINARY(code, width, a, b) expr_binary(graph->arena, EXPR_##code, width, a, b)
#define SET(block, reg, value) append(block, set_insn(graph, reg, value))
#define USE(block, reg) append(block, use_insn(graph, reg))

#endif
