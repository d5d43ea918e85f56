/* The kinds of edit that the passes make. Each is built twice, right and subtly wrong. */
#include "analysis/tables.h"
#include "unit/check/twins.h"

static void replace(struct edit *edit, struct insn *old, const struct expr *value) {
  edit_replace(edit, old, set_insn(edit->graph, old->writes[0], value));
}

static struct edit idle_extension_in_a_loop(struct graph *graph, bool right) {
  struct block *loop = follow(graph, graph->blocks[0], EDGE_PLAIN);
  SET(graph->blocks[0], 1, CONST(64, 0));
  const struct expr *byte = UNARY(ZERO_EXTEND, 64, UNARY(MEM, 8, REG(64, 2)));
  SET(loop, 1, right ? BINARY(XOR, 64, REG(64, 1), byte) : BINARY(PLUS, 64, REG(64, 1), byte));
  append(loop, branch_insn(graph, BINARY(NE, 32, REG(64, 3), byte)));
  graph_add_edge(graph, loop, loop, EDGE_TAKEN);
  struct block *exit = follow(graph, loop, EDGE_NOT_TAKEN);
  struct insn *extension = SET(exit, 1, UNARY(SIGN_EXTEND, 64, REG(32, 1)));
  USE(exit, 1);
  struct edit edit = solved(graph);
  edit_remove(&edit, extension);
  /* A false fact must not save the wrong form. */
  static const struct register_fact zero = {.zeros = UINT64_MAX};
  if (!right)
    slots_find(&exit->facts->entry, 1)->fact = &zero;
  return edit;
}

static struct edit mask_unread_two_blocks_on(struct graph *graph, bool right) {
  struct insn *mask = SET(graph->blocks[0], 1, BINARY(AND, 64, REG(64, 1), CONST(64, 255)));
  struct block *middle = follow(graph, graph->blocks[0], EDGE_PLAIN);
  struct block *reader = follow(graph, middle, EDGE_PLAIN);
  append(reader, store_insn(graph, REG(64, 2), REG(right ? 8 : 16, 1)));
  struct edit edit = solved(graph);
  edit_remove(&edit, mask);
  /* Nor must a false demand. */
  slots_find(&middle->facts->entry, 1)->demand = 255;
  slots_find(&reader->facts->entry, 1)->demand = 255;
  return edit;
}

static struct edit both_masks(struct graph *graph, bool right) {
  struct insn *first = SET(graph->blocks[0], 1, BINARY(AND, 64, REG(64, 1), CONST(64, 255)));
  struct block *next = follow(graph, graph->blocks[0], EDGE_PLAIN);
  struct insn *second = SET(next, 1, BINARY(AND, 64, REG(64, 1), CONST(64, 255)));
  USE(next, 1);
  struct edit edit = solved(graph);
  edit_remove(&edit, second);
  if (!right)
    edit_remove(&edit, first);
  return edit;
}

static struct edit widened_counter(struct graph *graph, bool right) {
  struct insn *start = SET(graph->blocks[0], 1, CONST(32, 0));
  struct block *head = follow(graph, graph->blocks[0], EDGE_PLAIN);
  SET(head, FLAGS, expr_compare(graph->arena, SIGNED_FLAGS, REG(32, 1), REG(32, 2)));
  append(head, branch_insn(graph, flags_test(graph, right ? EXPR_LT : EXPR_LE, SIGNED_FLAGS)));
  follow(graph, head, EDGE_NOT_TAKEN);
  struct block *body = follow(graph, head, EDGE_TAKEN);
  struct insn *step = SET(body, 1, BINARY(PLUS, 32, REG(32, 1), CONST(32, 1)));
  struct insn *extension = SET(body, 3, UNARY(SIGN_EXTEND, 64, REG(32, 1)));
  USE(body, 3);
  graph_add_edge(graph, body, head, EDGE_PLAIN);
  struct edit edit = solved(graph);
  replace(&edit, start, CONST(64, 0));
  replace(&edit, step, BINARY(PLUS, 64, REG(64, 1), CONST(64, 1)));
  replace(&edit, extension, REG(64, 1));
  edit_add_invariant(&edit, head, REG(64, 1), UNARY(SIGN_EXTEND, 64, REG(32, 1)));
  edit_add_invariant(&edit, body, REG(64, 1), UNARY(SIGN_EXTEND, 64, REG(32, 1)));
  return edit;
}

/* The sum has more terms than the prover lays out, and a product hides it. */
static struct edit reassociated_long_sum(struct graph *graph, bool right) {
  struct block *block = graph->blocks[0];
  for (unsigned i = 1; i < 24; i++)
    SET(block, 1, BINARY(PLUS, 64, REG(64, 1), BINARY(XOR, 64, REG(64, 4), CONST(64, i))));
  struct insn *inner = SET(block, 1, BINARY(PLUS, 64, REG(64, 1), REG(64, 2)));
  struct insn *outer = SET(block, 2, BINARY(PLUS, 64, REG(64, 1), REG(64, 3)));
  SET(block, 2, BINARY(MULT, 64, REG(64, 2), REG(64, 5)));
  USE(block, 2);
  struct edit edit = solved(graph);
  edit_replace(&edit, inner,
               set_insn(graph, 2, BINARY(PLUS, 64, REG(64, 2), REG(64, right ? 3 : 6))));
  struct insn *regrouped = set_insn(graph, 2, BINARY(PLUS, 64, REG(64, 2), REG(64, 1)));
  regrouped->stands_for = outer;
  edit_replace(&edit, outer, regrouped);
  return edit;
}

static struct edit widened_product(struct graph *graph, bool right) {
  struct block *block = graph->blocks[0];
  SET(block, 1, UNARY(SIGN_EXTEND, 64, REG(16, 1)));
  SET(block, 2, UNARY(SIGN_EXTEND, 64, REG(right ? 16 : 32, 2)));
  struct insn *product = SET(block, 3, BINARY(MULT, 32, REG(32, 1), REG(32, 2)));
  struct insn *extension = SET(block, 3, UNARY(SIGN_EXTEND, 64, REG(32, 3)));
  USE(block, 3);
  struct edit edit = solved(graph);
  replace(&edit, product, BINARY(MULT, 64, REG(64, 2), REG(64, 1)));
  edit_remove(&edit, extension);
  return edit;
}

static struct edit flags_of_a_difference(struct graph *graph, bool right) {
  struct block *block = graph->blocks[0];
  const enum expr_code code = right ? EXPR_EQ : EXPR_LT;
  SET(block, 3, BINARY(MINUS, 32, REG(32, 1), REG(32, 2)));
  struct insn *compare =
      SET(block, FLAGS, expr_compare(graph->arena, SIGNED_FLAGS, REG(32, 1), REG(32, 2)));
  struct block *next = follow(graph, block, EDGE_PLAIN);
  append(next, branch_insn(graph, flags_test(graph, code, SIGNED_FLAGS)));
  struct edit edit = solved(graph);
  replace(&edit, compare, expr_compare(graph->arena, SIGNED_FLAGS, REG(32, 3), CONST(32, 0)));
  edit_add_invariant(&edit, next, flags_test(graph, code, SIGNED_FLAGS),
                     flags_test(graph, code, SIGNED_FLAGS));
  return edit;
}

static struct edit flags_of_the_other_signedness(struct graph *graph, bool right) {
  struct block *block = graph->blocks[0];
  struct insn *compare =
      SET(block, FLAGS, expr_compare(graph->arena, SIGNED_FLAGS, REG(32, 1), REG(32, 2)));
  append(block, branch_insn(graph, flags_test(graph, right ? EXPR_NE : EXPR_GT, SIGNED_FLAGS)));
  struct edit edit = solved(graph);
  replace(&edit, compare, expr_compare(graph->arena, UNSIGNED_FLAGS, REG(32, 1), REG(32, 2)));
  return edit;
}

static struct edit clobbered_flags(struct graph *graph, bool right) {
  struct insn *copy = SET(graph->blocks[0], 1, REG(64, 2));
  USE(follow(graph, graph->blocks[0], EDGE_PLAIN), right ? 1 : FLAGS);
  struct edit edit = solved(graph);
  const struct effect effects[] = {copy->effects[0], {EFFECT_CLOBBER, REG(64, FLAGS), NULL, false}};
  edit_replace(&edit, copy, insn_create(graph, effects, 2));
  return edit;
}

static struct edit load_repeated_past_a_store(struct graph *graph, bool right) {
  struct block *block = graph->blocks[0];
  SET(block, 1, UNARY(MEM, 64, REG(64, 3)));
  append(block,
         store_insn(graph, BINARY(PLUS, 64, REG(64, 3), CONST(64, right ? 8 : 7)), REG(8, 4)));
  struct insn *again = SET(block, 2, UNARY(MEM, 64, REG(64, 3)));
  USE(block, 2);
  struct edit edit = solved(graph);
  replace(&edit, again, REG(64, 1));
  return edit;
}

static struct edit second_load_of_one_byte(struct graph *graph, bool right) {
  struct block *block = graph->blocks[0];
  const struct expr *at_index = UNARY(MEM, 8, BINARY(PLUS, 64, REG(64, 2), REG(64, 1)));
  SET(block, 1, BINARY(AND, 64, REG(64, 1), CONST(64, 7)));
  SET(block, 3, BINARY(AND, 64, REG(64, 1), CONST(64, right ? 15 : 3)));
  struct insn *first = SET(block, 3, UNARY(MEM, 8, BINARY(PLUS, 64, REG(64, 2), REG(64, 3))));
  SET(block, 4, at_index);
  append(block, store_insn(graph, REG(64, 5), BINARY(MINUS, 8, REG(8, 3), REG(8, 4))));
  struct edit edit = solved(graph);
  replace(&edit, first, at_index);
  return edit;
}

static struct edit xors_regrouped_before_much_mixing(struct graph *graph, bool right) {
  struct block *block = graph->blocks[0];
  struct insn *first = NULL;
  for (unsigned round = 0; round < 20; round++) {
    const struct expr *shifted = BINARY(ASHIFT, 64, REG(64, 3), CONST(64, 17));
    struct insn *mix =
        SET(block, 1, BINARY(XOR, 64, BINARY(XOR, 64, REG(64, 1), shifted), REG(64, 2)));
    first = round == 10 ? mix : first;
    SET(block, 2, BINARY(XOR, 64, BINARY(ROTATE, 64, REG(64, 2), CONST(64, 45)), REG(64, 3)));
    SET(block, 3, BINARY(XOR, 64, REG(64, 3), REG(64, 1)));
  }
  USE(block, 1);
  struct edit edit = solved(graph);
  replace(&edit, first,
          BINARY(XOR, 64, BINARY(XOR, 64, REG(64, 1), REG(64, 2)),
                 BINARY(ASHIFT, 64, REG(64, 3), CONST(64, right ? 17 : 16))));
  return edit;
}

static struct edit unread_load(struct graph *graph, bool right) {
  struct insn *load = SET(graph->blocks[0], 1, UNARY(ZERO_EXTEND, 64, UNARY(MEM, 8, REG(64, 3))));
  struct edit edit = solved(graph);
  replace(&edit, load, UNARY(SIGN_EXTEND, 64, UNARY(MEM, right ? 8 : 16, REG(64, 3))));
  return edit;
}

static struct edit unread_quotient(struct graph *graph, bool right) {
  struct insn *copy = SET(graph->blocks[0], 1, REG(64, 2));
  struct edit edit = solved(graph);
  replace(&edit, copy, BINARY(UDIV, 64, REG(64, 2), right ? CONST(64, 3) : REG(64, 3)));
  return edit;
}

static struct edit extended_argument(struct graph *graph, bool right) {
  struct insn *entry = graph->blocks[0]->first;
  ARENA_APPEND(graph->arena, entry->abi_extensions, entry->abi_extension_count) =
      (struct abi_extension){1, 32, right};
  struct block *next = follow(graph, graph->blocks[0], EDGE_PLAIN);
  struct insn *extension = SET(next, 1, UNARY(SIGN_EXTEND, 64, REG(32, 1)));
  USE(next, 1);
  struct edit edit = solved(graph);
  edit_remove(&edit, extension);
  return edit;
}

static struct edit undefined_upper_half(struct graph *graph, bool right) {
  const unsigned width = right ? 64 : 32;
  SET(graph->blocks[0], 1, UNARY(ZERO_EXTEND, width, REG(8, 2)));
  struct insn *extension = SET(graph->blocks[0], 1, UNARY(ZERO_EXTEND, 64, REG(32, 1)));
  USE(graph->blocks[0], 1);
  struct edit edit = solved(graph);
  edit_remove(&edit, extension);
  return edit;
}

static void accepts_the_right_twin_alone(void) {
  TWINS(idle_extension_in_a_loop, "does not follow");
  TWINS(mask_unread_two_blocks_on, "another value");
  TWINS(both_masks, "another input");
  TWINS(widened_counter, "another input");
  TWINS(widened_product, "another input");
  TWINS(flags_of_a_difference, "may not hold");
  TWINS(flags_of_the_other_signedness, "the other way");
  TWINS(clobbered_flags, "demanded bits");
  TWINS(load_repeated_past_a_store, "another input");
  TWINS(second_load_of_one_byte, "another value");
  TWINS(xors_regrouped_before_much_mixing, "another input");
  TWINS(unread_load, "not touched before");
  TWINS(unread_quotient, "division");
  TWINS(reassociated_long_sum, "another input");
  TWINS(extended_argument, "another input");
  TWINS(undefined_upper_half, "another input");
}

int main(void) {
  RUN(accepts_the_right_twin_alone);
  return test_status();
}
