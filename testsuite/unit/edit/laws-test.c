/* Each law of laws.c, on two edits that differ only in whether they obey it. */
#include "edit/laws.h"
#include "support/bits.h"
#include "unit/check/builder.h"
#include "unit/test.h"

static struct graph *graph;
static struct editor *editor;
static bool may_widen;

static bool can_widen(struct host *host, reg_id pseudo) {
  (void)host, (void)pseudo;
  return may_widen;
}

/* Gives an empty block behind the entry. The caller keeps r5 and r6. */
static struct block *begin(enum stage stage) {
  graph = begin_function(stage, 64);
  graph->scratch_registers = (low_mask(5) - 1) | single_bit(FLAGS);
  graph->result_flags = FLAGS;
  return follow(graph, graph->blocks[0], EDGE_PLAIN);
}

static struct edit solved(void) {
  static struct host host = {.can_widen = can_widen};
  graph_order_blocks(graph);
  editor = editor_create((struct selector){.graph = graph, .host = &host});
  return edit_begin(graph);
}

static struct edit replacing(struct insn *old, struct insn *added) {
  struct edit edit = solved();
  edit_replace(&edit, old, added);
  return edit;
}

static reg_id pseudo(unsigned width) { return graph_add_register(graph, REGISTER_GENERAL, width); }

static struct insn *compare(void) {
  return set_insn(graph, FLAGS, expr_compare(graph->arena, SIGNED_FLAGS, REG(64, 1), REG(64, 2)));
}

static struct insn *reading_flags(void) {
  return set_insn(graph, pseudo(32), flags_test(graph, EXPR_LT, SIGNED_FLAGS));
}

static struct edit hard_register_lives_no_longer(bool obeys) {
  struct block *block = begin(STAGE_EARLY);
  const reg_id copy = pseudo(64), result = pseudo(64);
  SET(block, copy, REG(64, 1));
  struct insn *reader = SET(block, result, REG(64, copy));
  USE(block, obeys ? 1 : 2);
  return replacing(reader, set_insn(graph, result, REG(64, 1)));
}

static struct edit unsaved_register_is_not_written(bool obeys) {
  struct block *block = begin(STAGE_LATE);
  SET(block, 5, CONST(64, 0));
  struct insn *old = SET(block, 1, CONST(64, 0));
  return replacing(old, set_insn(graph, obeys ? 5 : 6, CONST(64, 0)));
}

static struct edit nor_renamed_to(bool obeys) {
  struct block *block = begin(STAGE_LATE);
  struct insn *old = SET(block, 1, CONST(64, 0));
  struct insn *copy = insn_copy(graph, old);
  insn_rename(graph, copy, 1, obeys ? 4 : 6, true);
  return replacing(old, copy);
}

static struct edit flags_cross_no_further_edge(bool obeys) {
  struct block *block = begin(obeys ? STAGE_LATE : STAGE_EARLY);
  append(block, compare());
  struct block *next = follow(graph, block, EDGE_PLAIN);
  struct edit edit = solved();
  edit_add_invariant(&edit, next, flags_test(graph, EXPR_LT, SIGNED_FLAGS),
                     BINARY(LT, 32, REG(64, 1), REG(64, 2)));
  return edit;
}

static struct edit reusing_flags_across(struct block *block, struct insn *between) {
  append(block, compare());
  append(block, reading_flags());
  append(block, between);
  struct insn *repeated = append(block, compare());
  append(block, reading_flags());
  struct edit edit = solved();
  edit_remove(&edit, repeated);
  return edit;
}

static struct edit flags_cross_no_further_store(bool obeys) {
  struct block *block = begin(STAGE_EARLY);
  return reusing_flags_across(block, obeys ? set_insn(graph, pseudo(64), REG(64, 3))
                                           : store_insn(graph, REG(64, 3), REG(64, 3)));
}

static struct edit nor_a_load_that_is_expanded(bool obeys) {
  struct block *block = begin(STAGE_EARLY);
  graph->expands_loads = !obeys;
  return reusing_flags_across(block, set_insn(graph, pseudo(64), UNARY(MEM, 64, REG(64, 3))));
}

static struct edit crossing_flags_are_left_alone(bool obeys) {
  struct block *block = begin(STAGE_EARLY);
  struct insn *old = append(block, compare());
  append(obeys ? block : follow(graph, block, EDGE_PLAIN), reading_flags());
  return replacing(old, compare());
}

static struct edit only_dead_registers_are_clobbered(bool obeys) {
  struct block *block = begin(STAGE_LATE);
  struct insn *old = SET(block, 1, CONST(64, 0));
  USE(block, 2);
  const struct effect effects[] = {old->effects[0],
                                   {EFFECT_CLOBBER, REG(64, obeys ? 3 : 2), NULL, false}};
  return replacing(old, insn_create(graph, effects, COUNT_OF(effects)));
}

static struct edit demanded_undefined_bits_keep_their_insn(bool obeys) {
  struct block *block = begin(STAGE_EARLY);
  const reg_id reg = pseudo(64);
  struct insn *old = SET(block, reg, CONST(32, 0));
  append(block, store_insn(graph, REG(64, 1), REG(obeys ? 32 : 64, reg)));
  return replacing(old, set_insn(graph, reg, CONST(32, 0)));
}

static struct edit pseudo_grows_only_if_it_can(bool obeys) {
  struct block *block = begin(STAGE_EARLY);
  const reg_id reg = pseudo(32);
  may_widen = obeys;
  struct insn *old = SET(block, reg, CONST(32, 0));
  return replacing(old, set_insn(graph, reg, CONST(64, 0)));
}

static bool is_lawful(struct edit edit) {
  const bool obeys = CHECK(!edit.failed) && obeys_laws(editor, &edit);
  editor_destroy(editor);
  arena_destroy(graph->arena);
  return obeys;
}

#define CHECK_LAW(law) (CHECK(is_lawful(law(true))), CHECK(!is_lawful(law(false))))

int main(void) {
  CHECK_LAW(hard_register_lives_no_longer);
  CHECK_LAW(unsaved_register_is_not_written);
  CHECK_LAW(nor_renamed_to);
  CHECK_LAW(flags_cross_no_further_edge);
  CHECK_LAW(flags_cross_no_further_store);
  CHECK_LAW(nor_a_load_that_is_expanded);
  CHECK_LAW(crossing_flags_are_left_alone);
  CHECK_LAW(only_dead_registers_are_clobbered);
  CHECK_LAW(demanded_undefined_bits_keep_their_insn);
  CHECK_LAW(pseudo_grows_only_if_it_can);
  return test_status();
}
