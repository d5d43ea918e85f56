/* Edits that regroup accesses or respell arithmetic, each right and subtly wrong. The machine is
 * little-endian. */
#include "unit/check/twins.h"

#define AT(offset) BINARY(PLUS, 64, REG(64, 3), CONST(64, offset))
#define LOAD(width, offset) UNARY(MEM, width, AT(offset))
#define STORE(block, offset, value) append(block, store_insn(graph, AT(offset), value))

static void replace(struct edit *edit, struct insn *old, const struct expr *value) {
  edit_replace(edit, old, set_insn(edit->graph, old->writes[0], value));
}

static struct edit joined_loads(struct graph *graph, bool right) {
  struct block *block = graph->blocks[0];
  SET(block, 1, UNARY(ZERO_EXTEND, 64, LOAD(8, 1)));
  SET(block, 2, UNARY(ZERO_EXTEND, 64, LOAD(8, 2)));
  struct insn *both =
      SET(block, 1, BINARY(IOR, 64, REG(64, 1), BINARY(ASHIFT, 64, REG(64, 2), CONST(64, 8))));
  USE(block, 1);
  struct edit edit = solved(graph);
  replace(&edit, both, UNARY(ZERO_EXTEND, 64, right ? LOAD(16, 1) : UNARY(BSWAP, 16, LOAD(16, 1))));
  return edit;
}

static struct edit load_with_an_unread_byte(struct graph *graph, bool right) {
  struct block *block = graph->blocks[0];
  SET(block, 2, LOAD(8, right ? 2 : 3));
  struct insn *low = SET(block, 1, UNARY(ZERO_EXTEND, 64, LOAD(8, 1)));
  USE(block, 1);
  struct edit edit = solved(graph);
  replace(&edit, low, BINARY(AND, 64, UNARY(ZERO_EXTEND, 64, LOAD(16, 1)), CONST(64, 255)));
  return edit;
}

static struct edit part_loaded_again(struct graph *graph, bool right) {
  struct block *block = graph->blocks[0];
  SET(block, 1, LOAD(32, 4));
  STORE(block, right ? 6 : 5, REG(8, 4));
  struct insn *again = SET(block, 2, UNARY(ZERO_EXTEND, 64, LOAD(16, 4)));
  USE(block, 2);
  struct edit edit = solved(graph);
  replace(&edit, again, UNARY(ZERO_EXTEND, 64, REG(16, 1)));
  return edit;
}

static struct edit joined_stores(struct graph *graph, bool right) {
  struct block *block = graph->blocks[0];
  struct insn *first = STORE(block, 1, REG(8, 1));
  SET(block, 2, BINARY(LSHIFTRT, 64, REG(64, 1), CONST(64, 8)));
  struct insn *second = STORE(block, 2, REG(8, 2));
  struct edit edit = solved(graph);
  edit_remove(&edit, first);
  edit_replace(&edit, second,
               store_insn(graph, AT(1), right ? REG(16, 1) : UNARY(BSWAP, 16, REG(16, 1))));
  return edit;
}

static struct edit store_of_more_bytes(struct graph *graph, bool right) {
  struct block *block = graph->blocks[0];
  struct insn *store = STORE(block, 4, REG(16, 1));
  struct edit edit = solved(graph);
  edit_replace(&edit, store, store_insn(graph, AT(4), REG(right ? 16 : 32, 1)));
  return edit;
}

static struct edit narrowed_store(struct graph *graph, bool right) {
  struct block *block = graph->blocks[0];
  struct insn *store = STORE(block, 4, BINARY(XOR, 32, LOAD(32, 4), CONST(32, right ? 256 : 384)));
  struct edit edit = solved(graph);
  edit_replace(&edit, store, store_insn(graph, AT(5), BINARY(XOR, 8, LOAD(8, 5), CONST(8, 1))));
  return edit;
}

static struct edit load_held_across_blocks(struct graph *graph, bool right) {
  SET(graph->blocks[0], 1, LOAD(64, 8));
  struct block *middle = follow(graph, graph->blocks[0], EDGE_PLAIN);
  STORE(middle, right ? 16 : 15, REG(8, 4));
  struct block *last = follow(graph, middle, EDGE_PLAIN);
  struct insn *again = SET(last, 2, LOAD(64, 8));
  USE(last, 2);
  struct edit edit = solved(graph);
  replace(&edit, again, REG(64, 1));
  edit_add_invariant(&edit, middle, REG(64, 1), LOAD(64, 8));
  edit_add_invariant(&edit, last, REG(64, 1), LOAD(64, 8));
  return edit;
}

/* The wrong chain wraps at 32 bits on its way. */
static struct edit chain_as_product(struct graph *graph, bool right) {
  struct block *block = graph->blocks[0];
  const unsigned width = right ? 64 : 32;
  const struct expr *shifted = BINARY(ASHIFT, width, REG(width, 1), CONST(width, 13));
  SET(block, 2, BINARY(MINUS, width, shifted, REG(width, 1)));
  if (!right)
    SET(block, 2, UNARY(ZERO_EXTEND, 64, REG(32, 2)));
  struct insn *root =
      SET(block, 2, BINARY(PLUS, 64, BINARY(ASHIFT, 64, REG(64, 2), CONST(64, 20)), REG(64, 1)));
  USE(block, 2);
  struct edit edit = solved(graph);
  replace(&edit, root, BINARY(MULT, 64, REG(64, 1), CONST(64, (UINT64_C(8191) << 20) + 1)));
  return edit;
}

static struct edit factor_built_in_steps(struct graph *graph, bool right) {
  struct block *block = graph->blocks[0];
  SET(block, 2, CONST(64, -0x22a00000));
  struct insn *mask =
      SET(block, 2, BINARY(AND, 64, REG(64, 2), CONST(64, right ? 0x1fffffffffff : 0x7fffffff)));
  SET(block, 1, BINARY(MULT, 32, REG(32, 1), REG(32, 2)));
  STORE(block, 4, REG(32, 1));
  struct edit edit = solved(graph);
  edit_remove(&edit, mask);
  return edit;
}

static struct edit count_of_zero(struct graph *graph, bool right) {
  struct block *block = graph->blocks[0];
  struct expr *count = expr_copy(graph->arena, UNARY(CLZ, 64, REG(64, 1)));
  count->size = right ? 64 : 0;
  struct insn *choice =
      SET(block, 2,
          expr_choice(graph->arena, BINARY(EQ, 1, REG(64, 1), CONST(64, 0)), CONST(64, 64), count));
  USE(block, 2);
  struct edit edit = solved(graph);
  replace(&edit, choice, count);
  return edit;
}

static struct edit word_of_a_pair(struct graph *graph, bool right) {
  struct block *block = graph->blocks[0];
  SET(block, 4, expr_pair(graph->arena, REG(64, 1), REG(64, 2)));
  struct insn *high = SET(block, 5, expr_word_of(graph->arena, REG(64, 4), true));
  USE(block, 5);
  struct edit edit = solved(graph);
  replace(&edit, high, REG(64, right ? 2 : 1));
  return edit;
}

static void accepts_the_right_twin_alone(void) {
  TWINS(joined_loads, "another input");
  TWINS(load_with_an_unread_byte, "not touched before");
  TWINS(part_loaded_again, "another input");
  TWINS(joined_stores, "store");
  TWINS(store_of_more_bytes, "store");
  TWINS(narrowed_store, "store");
  TWINS(load_held_across_blocks, "may not hold");
  TWINS(chain_as_product, "another input");
  TWINS(factor_built_in_steps, "store");
  TWINS(count_of_zero, "another input");
  TWINS(word_of_a_pair, "another input");
}

int main(void) {
  RUN(accepts_the_right_twin_alone);
  return test_status();
}
