/* The checker on random functions: it can prove every fact that the solver finds, and no random
 * edit that it accepts changes a run. An argument multiplies the number of trials. */
#include <limits.h>

#include "analysis/facts.h"
#include "check/check.h"
#include "check/induction.h"
#include "unit/check/generator.h"
#include "unit/check/interpreter.h"

enum { FUNCTIONS = 250, EDITS_EACH = 12 };

static void prove_all_facts(struct graph *graph) {
  struct machine *machine = ARENA_NEW(graph->arena, struct machine, 1);
  machine_init(machine, graph, graph->arena);
  machine->steps_left = LONG_MAX;
  for (unsigned i = 0; i < graph->block_count; i++)
    for (unsigned j = 0; j < live_count_at_entry(graph->blocks[i]); j++)
      STACK_PUSH(graph->arena, machine->prover.leaned_on) =
          (struct site){graph->blocks[i], live_register_at_entry(graph->blocks[i], j)};
  struct site unproved;
  if (!CHECK(induction_prove(induction_create(machine, graph->arena), &unproved))) {
    printf("  register %u at block %u of\n", unproved.reg, unproved.block->index);
    graph_print(stdout, graph);
  }
}

static const struct expr *resized(struct generator *generator, const struct expr *expr,
                                  unsigned width) {
  struct arena *arena = generator->graph->arena;
  if (expr->code == EXPR_REG)
    return expr_reg(arena, width, expr->reg);
  if (expr->width == width)
    return expr;
  const enum expr_code extension = EXPR_ZERO_EXTEND + random_below(&generator->random, 2);
  return expr_unary(arena, expr->width > width ? EXPR_TRUNCATE : extension, width, expr);
}

/* One node is dropped, replaced, or given a neighbouring operator. */
static const struct expr *altered(struct generator *generator, const struct expr *expr) {
  const unsigned way = (unsigned)random_below(&generator->random, 4);
  struct expr *copy = expr_copy(generator->graph->arena, expr);
  const bool has_flags = expr->flag_mode || (expr->operand_count && expr->operand[0]->flag_mode);
  if (way == 0 && (expr_is_condition(expr->code) || expr->code == EXPR_ZERO_EXTEND)) {
    copy->code =
        expr->code >= EXPR_EQ ? EXPR_EQ + random_below(&generator->random, 10) : EXPR_SIGN_EXTEND;
  } else if (expr->operand_count && (way < 2 || expr->flag_mode)) {
    const unsigned index = (unsigned)random_below(&generator->random, expr->operand_count);
    if (expr->flag_mode || !has_flags)
      copy->operand[index] = altered(generator, expr->operand[index]);
  } else if (!has_flags) {
    return expr->operand_count && way == 2 ? resized(generator, expr->operand[0], expr->width)
                                           : generate_value(generator, expr->width, 0);
  }
  return copy;
}

static void change_insn(struct generator *generator, struct edit *edit, struct insn *insn) {
  struct graph *graph = generator->graph;
  struct effect effect = insn->effects[0];
  const unsigned way = (unsigned)random_below(&generator->random, 6);
  if (way == 0) {
    edit_remove(edit, insn);
  } else if (way == 1 && insn->next && !insn->next->ends_block) {
    edit_insert_after(edit, insn->next, insn_create(graph, &effect, 1));
    edit_remove(edit, insn);
  } else if (way == 2 && effect.kind == EFFECT_SET && !effect.value->flag_mode) {
    edit_replace(
        edit, insn,
        set_insn(graph, effect.target->reg, resized(generator, effect.value, graph->word_width)));
  } else {
    effect.value = altered(generator, effect.value);
    edit_replace(edit, insn, insn_create(graph, &effect, 1));
  }
}

/* An invariant, true or not, with an edit that relies on it. */
static void add_invariant(struct generator *generator, struct edit *edit, struct insn *insn) {
  struct graph *graph = generator->graph;
  const unsigned width = generate_width(generator);
  const reg_id from = generate_register(generator);
  const reg_id to = generate_register(generator);
  const struct expr *after = expr_reg(graph->arena, width, to);
  const struct expr *narrow = expr_unary(graph->arena, EXPR_TRUNCATE, 16, after);
  const struct expr *before =
      from == to ? resized(generator, narrow, width) : expr_reg(graph->arena, width, from);
  const struct expr *mask = expr_const(graph->arena, width, demand_at_entry(insn->block, from));
  if (random_below(&generator->random, 2))
    edit_add_invariant(edit, insn->block, after, before);
  else
    edit_add_invariant(edit, insn->block, expr_binary(graph->arena, EXPR_AND, width, after, mask),
                       expr_binary(graph->arena, EXPR_AND, width, before, mask));
  if (random_below(&generator->random, 2))
    edit_add_invariant(edit, insn->block, after, after);
  struct effect effect = insn->effects[0];
  effect.value = expr_rename(graph->arena, effect.value, from, to);
  edit_replace(edit, insn, insn_create(graph, &effect, 1));
}

static struct edit random_edit(struct generator *generator) {
  struct edit edit = edit_begin(generator->graph);
  do {
    struct insn *insn = pick_insn(generator);
    if (!insn || insn->opaque)
      continue;
    if (insn->ends_block && insn->block->successor_count == 2 &&
        random_below(&generator->random, 2))
      edit_remove_edge(&edit, insn->block->successors[random_below(&generator->random, 2)]);
    else
      (random_below(&generator->random, 5) ? change_insn : add_invariant)(generator, &edit, insn);
  } while (!edit.failed && !random_below(&generator->random, 4));
  edit.failed |= !edit.revision_count;
  return edit;
}

struct tally {
  unsigned accepted, refused, removed_edges;
};

static void edit_at_random(struct generator *generator, struct tally *tally) {
  struct graph *graph = generator->graph;
  graph->may_change_edges = true;
  struct facts *facts = facts_solve(graph);
  facts_keep_values(facts, true);
  struct checker *checker = checker_create(graph, NULL);
  const uint64_t digest = digest_of_runs(graph);
  prove_all_facts(graph);
  for (unsigned i = 0; i < EDITS_EACH; i++) {
    const struct edit edit = random_edit(generator);
    if (edit.failed)
      continue;
    if (check_edit(checker, &edit)) {
      tally->refused++;
      continue;
    }
    tally->accepted++;
    tally->removed_edges += edit.removed_edge_count;
    edit_apply(&edit);
    facts_update(facts, &edit);
    if (!CHECK_EQUAL(digest_of_runs(graph), digest)) {
      graph_print(stdout, graph);
      break;
    }
  }
  prove_all_facts(graph);
  checker_destroy(checker);
}

static void accepted_edits_change_no_run(unsigned functions) {
  struct generator generator = {.random = {1}};
  struct tally tally = {0};
  for (unsigned i = 0; i < functions && !*test_failures(); i++) {
    generate_function(&generator);
    edit_at_random(&generator, &tally);
    arena_destroy(generator.graph->arena);
  }
  printf("%u edits accepted, %u refused; %u edges removed\n", tally.accepted, tally.refused,
         tally.removed_edges);
  CHECK(tally.accepted > functions && tally.refused > functions &&
        tally.removed_edges > functions / 50);
}

int main(int argc, char **argv) {
  accepted_edits_change_no_run(FUNCTIONS * (argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : 1));
  return test_status();
}
