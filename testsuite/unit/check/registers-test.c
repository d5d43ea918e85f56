/* Edits of spill slots, preserved registers and frames. */
#include "support/bits.h"
#include "unit/check/twins.h"

enum { PRESERVED = 6 };

static const struct expr *slot_at(struct graph *graph, reg_id slot, unsigned width) {
  struct expr *access = expr_copy(graph->arena, UNARY(MEM, width, REG(64, STACK_POINTER)));
  access->reg = slot;
  return access;
}

static struct insn *spill_insn(struct graph *graph, reg_id slot, const struct expr *value) {
  return insn_create(
      graph, &(struct effect){EFFECT_STORE, slot_at(graph, slot, value->width), value, false}, 1);
}

static struct insn *frame_insn(struct graph *graph, reg_id read, reg_id written) {
  struct insn *insn = insn_create_opaque(graph);
  insn->origin = insn;
  insn->traits = TRAIT_FRAME_RELATED | TRAIT_FIXED_NAMES;
  insn_add_read(graph, insn, read);
  if (written != NO_REGISTER)
    insn_add_write(graph, insn, written);
  return insn;
}

static struct insn *frame_move(struct graph *graph, reg_id slot) {
  struct insn *insn = frame_insn(graph, STACK_POINTER, STACK_POINTER);
  insn->traits |= TRAIT_MOVES_FRAME;
  insn_add_write(graph, insn, slot);
  return insn;
}

/* Neither a call nor a store to memory changes a slot, but a spill does. */
static struct edit slot_held_round_a_loop(struct graph *graph, bool right) {
  const reg_id slot = graph_add_register(graph, REGISTER_SLOT, 64);
  append(graph->blocks[0], spill_insn(graph, slot, REG(64, 1)));
  struct block *loop = follow(graph, graph->blocks[0], EDGE_PLAIN);
  struct insn *reload = SET(loop, 2, slot_at(graph, slot, 64));
  USE(loop, 2);
  append(loop,
         right ? store_insn(graph, REG(64, 4), REG(64, 3)) : spill_insn(graph, slot, REG(64, 3)));
  append(loop, branch_insn(graph, BINARY(NE, 1, REG(64, 3), REG(64, 4))));
  graph_add_edge(graph, loop, loop, EDGE_TAKEN);
  follow(graph, loop, EDGE_NOT_TAKEN);
  struct edit edit = solved(graph);
  edit_insert_at_end(&edit, graph->blocks[0], set_insn(graph, 2, slot_at(graph, slot, 64)));
  edit_remove(&edit, reload);
  edit_add_invariant(&edit, loop, REG(64, 2), slot_at(graph, slot, 64));
  return edit;
}

/* A block that is not edited may still spoil an invariant. */
static struct edit renamed_through_a_block(struct graph *graph, bool right) {
  struct insn *set = SET(graph->blocks[0], 1, BINARY(PLUS, 64, REG(64, 3), REG(64, 4)));
  struct block *middle = follow(graph, graph->blocks[0], EDGE_PLAIN);
  SET(middle, right ? 5 : 2, CONST(64, 0));
  struct block *last = follow(graph, middle, EDGE_PLAIN);
  struct insn *store = append(last, store_insn(graph, REG(64, 3), REG(64, 1)));
  struct edit edit = solved(graph);
  edit_replace(&edit, set, set_insn(graph, 2, set->effects[0].value));
  edit_replace(&edit, store, store_insn(graph, REG(64, 3), REG(64, 2)));
  edit_add_invariant(&edit, middle, REG(64, 2), REG(64, 1));
  edit_add_invariant(&edit, last, REG(64, 2), REG(64, 1));
  return edit;
}

static struct edit spill_before_a_probe(struct graph *graph, bool right) {
  const reg_id slot = graph_add_register(graph, REGISTER_SLOT, 64);
  struct block *block = graph->blocks[0];
  struct insn *spill = append(block, spill_insn(graph, slot, REG(64, 1)));
  append(block, frame_move(graph, slot));
  SET(block, 2, right ? CONST(64, 0) : slot_at(graph, slot, 64));
  USE(block, 2);
  struct edit edit = solved(graph);
  edit_remove(&edit, spill);
  return edit;
}

static struct edit spill_behind_the_epilogue(struct graph *graph, bool right) {
  const reg_id slot = graph_add_register(graph, REGISTER_SLOT, 64);
  struct block *block = graph->blocks[0];
  struct insn *spill = append(block, spill_insn(graph, slot, REG(64, 1)));
  struct insn *epilogue = append(block, frame_move(graph, slot));
  struct edit edit = solved(graph);
  edit_replace(&edit, spill, spill_insn(graph, slot, REG(64, 2)));
  if (!right)
    edit_insert_after(&edit, epilogue, spill_insn(graph, slot, REG(64, 2)));
  return edit;
}

/* An opaque insn may change only part of a register that it reads too. */
static struct edit opaque_insn_renamed(struct graph *graph, bool right) {
  struct block *block = graph->blocks[0];
  struct insn *copy = SET(block, 1, REG(64, 2));
  struct insn *opaque = append(block, insn_create_opaque(graph));
  insn_add_read(graph, opaque, 1);
  insn_add_write(graph, opaque, right ? 3 : 1);
  USE(block, right ? 3 : 1);
  struct edit edit = solved(graph);
  struct insn *renamed = insn_copy(graph, opaque);
  insn_rename(graph, renamed, 1, 2, false);
  edit_replace(&edit, opaque, renamed);
  edit_remove(&edit, copy);
  return edit;
}

/* The path never returns, so only the unwinder would notice. */
static struct edit preserved_register_written(struct graph *graph, bool right) {
  graph->general_registers = single_bit(PRESERVED);
  append(graph->blocks[0], branch_insn(graph, BINARY(NE, 1, REG(64, 3), REG(64, 4))));
  struct block *sides[] = {follow(graph, graph->blocks[0], EDGE_TAKEN),
                           follow(graph, graph->blocks[0], EDGE_NOT_TAKEN)};
  struct block *join = follow(graph, sides[0], EDGE_PLAIN);
  graph_add_edge(graph, sides[1], join, EDGE_PLAIN);
  append(sides[0], frame_insn(graph, PRESERVED, NO_REGISTER));
  append(sides[1], frame_insn(graph, right ? PRESERVED : 5, NO_REGISTER));
  struct insn *use = USE(join, 1);
  struct edit edit = solved(graph);
  edit_insert_before(&edit, use, set_insn(graph, PRESERVED, CONST(64, 0)));
  return edit;
}

static void accepts_the_right_twin_alone(void) {
  TWINS(slot_held_round_a_loop, "may not hold");
  TWINS(renamed_through_a_block, "may not hold");
  TWINS(spill_before_a_probe, "another input");
  TWINS(spill_behind_the_epilogue, "frame may not stand");
  TWINS(opaque_insn_renamed, "cannot be renamed");
  TWINS(preserved_register_written, "may not be saved");
}

int main(void) {
  RUN(accepts_the_right_twin_alone);
  return test_status();
}
