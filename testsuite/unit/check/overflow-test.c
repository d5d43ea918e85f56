/* That an insn never overflows is supposed of the old code, and must be proved of the new. */
#include "unit/check/twins.h"

static struct insn *exact(struct insn *insn, bool never_overflows) {
  insn->never_overflows = never_overflows;
  return insn;
}

static struct edit widened(struct graph *graph, enum expr_code code, bool is_known,
                           enum expr_code extension) {
  struct block *block = graph->blocks[0];
  SET(block, 1, UNARY(SIGN_EXTEND, 64, REG(32, 1)));
  SET(block, 2, UNARY(SIGN_EXTEND, 64, REG(32, 2)));
  struct insn *narrow =
      exact(SET(block, 3, expr_binary(graph->arena, code, 32, REG(32, 1), REG(32, 2))), is_known);
  struct insn *extending = SET(block, 3, expr_unary(graph->arena, extension, 64, REG(32, 3)));
  USE(block, 3);
  struct edit edit = solved(graph);
  edit_replace(&edit, narrow,
               set_insn(graph, 3, expr_binary(graph->arena, code, 64, REG(64, 1), REG(64, 2))));
  edit_remove(&edit, extending);
  return edit;
}

static struct edit widened_sum(struct graph *graph, bool right) {
  return widened(graph, EXPR_PLUS, right, EXPR_SIGN_EXTEND);
}

static struct edit widened_product(struct graph *graph, bool right) {
  return widened(graph, EXPR_MULT, right, EXPR_SIGN_EXTEND);
}

static struct edit difference_may_be_negative(struct graph *graph, bool right) {
  return widened(graph, EXPR_MINUS, true, right ? EXPR_SIGN_EXTEND : EXPR_ZERO_EXTEND);
}

/* Only a byte of the sum is read, but without the mask it might overflow. */
static struct edit operand_unmasked(struct graph *graph, bool right) {
  struct block *block = graph->blocks[0];
  struct insn *mask = SET(block, 1, BINARY(AND, 32, REG(32, 1), CONST(32, 255)));
  exact(SET(block, 1, BINARY(PLUS, 32, REG(32, 1), CONST(32, 1))), !right);
  append(block, store_insn(graph, REG(64, 2), REG(8, 1)));
  struct edit edit = solved(graph);
  edit_remove(&edit, mask);
  return edit;
}

static struct edit claimed_by_the_edit(struct graph *graph, bool right) {
  struct block *block = graph->blocks[0];
  SET(block, 1, UNARY(SIGN_EXTEND, 64, REG(32, 1)));
  struct insn *sum = exact(SET(block, 1, BINARY(PLUS, 32, REG(32, 1), CONST(32, 1))), right);
  append(block, store_insn(graph, REG(64, 2), REG(32, 1)));
  struct edit edit = solved(graph);
  edit_replace(&edit, sum,
               exact(set_insn(graph, 1, BINARY(PLUS, 64, REG(64, 1), CONST(64, 1))), true));
  return edit;
}

static void accepts_the_right_twin_alone(void) {
  TWINS(widened_sum, "another input");
  TWINS(widened_product, "another input");
  TWINS(difference_may_be_negative, "another input");
  TWINS(operand_unmasked, "said not to overflow");
  TWINS(claimed_by_the_edit, "said not to overflow");
}

int main(void) {
  RUN(accepts_the_right_twin_alone);
  return test_status();
}
