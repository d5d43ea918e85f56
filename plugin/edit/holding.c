/* A walk goes back from the user until, on each path, an insn gives the register the value, or one
 * can be added that does. An invariant at each block on the way says that it still holds it. */
#include "edit/holding.h"

#include "edit/readers.h"
#include "edit/rename.h"
#include "support/bitmap.h"
#include "support/stack.h"

enum { NEAR_BLOCKS = 24, LOOP_BLOCKS = 1500 };

enum state { STATE_UNCHANGED, STATE_HELD, STATE_SPOILT };

/* A new insn goes in front of `before`, or at the block's end if that is null. */
struct supply {
  struct block *block;
  struct insn *before;
};

struct walk {
  struct editor *editor;
  struct holding *holding;
  struct insn *sample; /* It computes the value, and shows what that clobbers. */
  bool is_own;         /* The register is the user's result. */
  uint64_t *is_entered, *is_left;
  STACK(struct block *) wanted;  /* The register must hold the value as these begin. */
  STACK(struct block *) held;    /* Those of them that it enters so. */
  STACK(struct block *) sources; /* Others, which leave it holding the value. */
  STACK(struct supply) supplies;
};

bool can_be_held(const struct graph *graph, const struct expr *value) {
  if (value->code == EXPR_REG)
    return graph->registers[value->reg].kind == REGISTER_GENERAL ||
           graph->registers[value->reg].kind == REGISTER_OTHER ||
           graph->registers[value->reg].kind == REGISTER_FIXED;
  if (value->code == EXPR_MEM)
    return expr_is_slot(value);
  for (unsigned i = 0; i < value->operand_count; i++)
    if (!can_be_held(graph, value->operand[i]))
      return false;
  return value->code < EXPR_DIV || value->code > EXPR_UMOD;
}

/* Whether `whole` has `value` in its low bits, at a glance. */
static bool includes(const struct expr *whole, const struct expr *value) {
  const bool extends = whole->code == EXPR_ZERO_EXTEND || whole->code == EXPR_SIGN_EXTEND;
  if (expr_location(value) == NO_REGISTER)
    return expr_equal(whole, value);
  whole = extends ? whole->operand[0] : whole;
  return expr_location(whole) == value->reg && whole->width >= value->width;
}

bool insn_spoils(const struct insn *insn, const struct expr *value) {
  for (unsigned i = 0; i < value->operand_count; i++)
    if (insn_spoils(insn, value->operand[i]))
      return true;
  return expr_location(value) != NO_REGISTER && insn_writes(insn, value->reg);
}

bool insn_supplies(const struct insn *insn, const struct expr *value, reg_id reg) {
  const reg_id home = expr_location(value);
  const struct effect *copy = home == NO_REGISTER ? NULL : insn_definition_of(insn, home);
  if (copy && !copy->target->flag_mode && expr_location(copy->value) == reg &&
      includes(copy->target, value) && !insn_writes(insn, reg))
    return true;
  const struct effect *set = insn_set_of(insn, reg);
  return set && includes(set->value, value) && !insn_spoils(insn, value);
}

static enum state effect_of(const struct holding *holding, const struct insn *insn) {
  if (insn_supplies(insn, holding->value, holding->reg))
    return STATE_HELD;
  return insn_writes(insn, holding->reg) || insn_spoils(insn, holding->value) ? STATE_SPOILT
                                                                              : STATE_UNCHANGED;
}

static enum state state_behind(const struct holding *holding, const struct insn *last) {
  enum state state = STATE_UNCHANGED;
  for (; last && state == STATE_UNCHANGED; last = last->previous)
    state = effect_of(holding, last);
  return state;
}

static bool may_supply_before(const struct walk *walk, const struct insn *insn,
                              const struct block *block) {
  for (unsigned i = 0; i < walk->sample->write_count; i++)
    if (insn ? live_before(insn, walk->sample->writes[i])
             : live_at_exit(block, walk->sample->writes[i]))
      return false;
  return !insn || insn->origin;
}

static bool may_supply_in(const struct walk *walk, const struct block *block) {
  return walk->sample && block->index && block->origin &&
         block->writable_registers & single_bit(walk->holding->reg);
}

/* As late in the block as the registers that it writes are dead. Its block is null if nowhere. */
static struct supply supply_at_end(const struct walk *walk, struct block *block) {
  if (!may_supply_in(walk, block))
    return (struct supply){NULL, NULL};
  if (!(block->last && block->last->ends_block) && may_supply_before(walk, NULL, block))
    return (struct supply){block, NULL};
  for (struct insn *insn = block->last; insn && effect_of(walk->holding, insn) == STATE_UNCHANGED;
       insn = insn->previous)
    if (may_supply_before(walk, insn, block))
      return (struct supply){block, insn};
  return (struct supply){NULL, NULL};
}

static bool lets_through(const struct walk *walk, const struct block *block) {
  const struct holding *holding = walk->holding;
  if (!block->index || (holding->loop && !loop_contains(holding->loop, block)))
    return false;
  /* Another value ends here, and this one can take over behind it. */
  return !holding->loop || walk->is_own || !live_at_entry(block, holding->reg) ||
         live_at_exit(block, holding->reg);
}

static void want(struct walk *walk, struct block *block) {
  if (bitmap_add(walk->is_entered, block->index))
    STACK_PUSH(walk->editor->graph->arena, walk->wanted) = block;
}

static void add_supply(struct walk *walk, struct supply supply) {
  STACK_PUSH(walk->editor->graph->arena, walk->supplies) = supply;
  walk->holding->added += supply.block->frequency;
}

/* Whether the block can leave the register holding the value. If `commits`, it is made to. */
static bool leave(struct walk *walk, struct block *block, bool commits) {
  if (bitmap_has(walk->is_left, block->index))
    return true;
  const enum state state = state_behind(walk->holding, block->last);
  const bool passes = state == STATE_UNCHANGED && lets_through(walk, block);
  const struct supply supply =
      passes || state == STATE_HELD ? (struct supply){NULL, NULL} : supply_at_end(walk, block);
  if (!passes && state != STATE_HELD && !supply.block)
    return false;
  if (!commits)
    return true;
  bitmap_add(walk->is_left, block->index);
  if (passes)
    want(walk, block);
  else if (supply.block)
    add_supply(walk, supply);
  else
    STACK_PUSH(walk->editor->graph->arena, walk->sources) = block;
  return true;
}

static bool enter(struct walk *walk, struct block *block) {
  bool is_held = true;
  for (unsigned i = 0; i < block->predecessor_count && is_held; i++)
    is_held = leave(walk, block->predecessors[i]->from, false);
  for (unsigned i = 0; i < block->predecessor_count && is_held; i++)
    leave(walk, block->predecessors[i]->from, true);
  if (is_held)
    STACK_PUSH(walk->editor->graph->arena, walk->held) = block;
  else if (may_supply_in(walk, block) && may_supply_before(walk, block->first, block))
    add_supply(walk, (struct supply){block, block->first});
  else
    return false;
  return walk->holding->added <= walk->holding->budget;
}

static void serve_whole(struct walk *walk, struct edit *edit, struct insn *insn,
                        const struct expr *target) {
  struct editor *editor = walk->editor;
  const reg_id reg = walk->holding->reg;
  struct edit forwarded = edit_fork(edit);
  if (target->reg != reg)
    redirect_readers(editor, &forwarded, insn, target->reg,
                     expr_reg(editor->graph->arena, editor->graph->word_width, reg), 0);
  edit_remove(&forwarded, insn);
  if (!forwarded.failed) {
    *edit = forwarded;
    walk->holding->saved += insn->block->frequency;
    return;
  }
  struct insn *copy =
      editor_select_set(editor, target, expr_reg(editor->graph->arena, target->width, reg));
  if (copy && editor_weight(editor, insn->block, copy) < editor_weight(editor, insn->block, insn))
    edit_replace(edit, insn, copy);
}

static bool reads_within(const struct expr *expr, const struct expr *slot) {
  for (unsigned i = 0; i < expr->operand_count; i++)
    if (!reads_within(expr->operand[i], slot))
      return false;
  return expr_location(expr) != slot->reg || expr->width <= slot->width;
}

static void serve(struct walk *walk, struct edit *edit, struct insn *insn) {
  const struct expr *value = walk->holding->value;
  struct insn *current = edit_current(edit, insn);
  const struct effect *set = insn_single_set(insn);
  const bool is_same = set && (expr_is_slot(set->value) ? includes(value, set->value)
                                                        : expr_equal(value, set->value));
  if (is_same && current == insn &&
      walk->editor->graph->registers[set->target->reg].kind == REGISTER_GENERAL) {
    /* What reads the holder's upper bits would find others. */
    if (set->target->reg != walk->holding->reg || set->target->width == value->width)
      serve_whole(walk, edit, insn, set->target);
    return;
  }
  if (!expr_is_slot(value) || current->opaque || !insn_reads(current, value->reg) ||
      insn_writes(current, value->reg))
    return;
  for (unsigned i = 0; i < current->effect_count; i++)
    if (current->effects[i].value && !reads_within(current->effects[i].value, value))
      return;
  struct insn *direct = select_renamed(
      walk->editor, current, &(struct renaming){value->reg, walk->holding->reg, true, false}, 1);
  if (direct && direct->write_count <= current->write_count)
    edit_replace(edit, current, direct);
}

static void serve_block(struct walk *walk, struct edit *edit, const struct block *block,
                        bool is_held) {
  for (struct insn *insn = block->first; insn && !edit->failed; insn = insn->next) {
    if (is_held && !(insn->traits & TRAIT_FRAME_CODE))
      serve(walk, edit, insn);
    const enum state state = effect_of(walk->holding, insn);
    is_held = state == STATE_UNCHANGED ? is_held : state == STATE_HELD;
  }
}

static bool is_served(const struct edit *edit, const struct insn *user) {
  const struct revision *revision = edit_revision(edit, user->block);
  return revision && !revision_keeps(revision, user);
}

static void build(struct walk *walk, struct edit *edit) {
  const struct holding *holding = walk->holding;
  const struct expr *holder = expr_reg(edit->graph->arena, holding->value->width, holding->reg);
  for (unsigned i = 0; i < walk->supplies.count; i++) {
    const struct supply supply = walk->supplies.items[i];
    struct insn *insn = editor_select_set(walk->editor, holder, holding->value);
    if (supply.before)
      edit_insert_before(edit, supply.before, insn);
    else
      edit_insert_at_end(edit, supply.block, insn);
  }
  for (unsigned i = 0; i < walk->held.count; i++) {
    edit_add_invariant(edit, walk->held.items[i], holder, holding->value);
    relate_demanded(edit, walk->held.items[i], holding->reg, holding->reg);
  }
  uint64_t *is_done = bitmap_create(edit->graph->arena, edit->graph->block_count);
  for (unsigned i = 0; i < walk->held.count; i++)
    if (bitmap_add(is_done, walk->held.items[i]->index))
      serve_block(walk, edit, walk->held.items[i], true);
  for (unsigned i = 0; i < walk->sources.count; i++)
    if (bitmap_add(is_done, walk->sources.items[i]->index))
      serve_block(walk, edit, walk->sources.items[i], false);
  edit->failed |= !is_served(edit, holding->user);
}

struct edit edit_holding(struct editor *editor, struct holding *holding) {
  struct graph *graph = editor->graph;
  struct edit edit = edit_begin(graph);
  struct walk walk = {editor,
                      holding,
                      NULL,
                      insn_writes(holding->user, holding->reg),
                      bitmap_create(graph->arena, graph->block_count),
                      .is_left = bitmap_create(graph->arena, graph->block_count)};
  holding->added = holding->saved = 0;
  const enum state state = state_behind(holding, holding->user->previous);
  edit.failed = state == STATE_SPOILT || expr_reads(holding->value, holding->reg);
  if (holding->loop && !edit.failed)
    walk.sample = editor_select_set(
        editor, expr_reg(graph->arena, holding->value->width, holding->reg), holding->value);
  if (state == STATE_HELD)
    STACK_PUSH(graph->arena, walk.sources) = holding->user->block;
  else
    want(&walk, holding->user->block);
  for (unsigned i = 0; i < walk.wanted.count && !edit.failed; i++)
    edit.failed =
        i == (holding->loop ? LOOP_BLOCKS : NEAR_BLOCKS) || !enter(&walk, walk.wanted.items[i]);
  if (!edit.failed)
    build(&walk, &edit);
  return edit;
}
