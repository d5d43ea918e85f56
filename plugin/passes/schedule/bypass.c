/* Let the readers of a sum or a copy take its inputs, so that they need not wait for it.
 *
 *   before:  addi  r9,r9,4       after:  lwz   r3,4(r9)
 *            lwz   r3,0(r9)              cmpdi r9,-4
 *            cmpdi r9,0                  addi  r9,r9,4
 *
 * Safe while the inputs stand. An insn that overwrites its own input therefore moves behind the
 * readers. A comparison takes in a sum only if it is asked for equality alone, since the sum may
 * wrap. */
#include "edit/laws.h"
#include "edit/substitute.h"
#include "passes/extend/copies.h"
#include "passes/schedule/shorten.h"

static bool suits(struct scheduler *scheduler, struct insn *insn, const struct effect *set) {
  (void)scheduler;
  const struct expr *value = set->value;
  if (insn->traits ||
      (value->code != EXPR_REG && value->code != EXPR_PLUS && value->code != EXPR_MINUS))
    return false;
  const struct insn *reader = first_reader(insn, set->target->reg);
  return reader && is_rewritable(reader) && !expr_contains(value, EXPR_OTHER);
}

static bool reads_beyond(const struct expr *expr, const struct expr *result) {
  for (unsigned i = 0; i < expr->operand_count; i++)
    if (reads_beyond(expr->operand[i], result))
      return true;
  return expr->code == EXPR_REG && expr->reg == result->reg && expr->width > result->width;
}

static bool reads_within(const struct insn *reader, const struct expr *result) {
  for (const struct effect *effect = reader->effects;
       effect < reader->effects + reader->effect_count; effect++)
    if ((effect->value && reads_beyond(effect->value, result)) ||
        (effect->kind == EFFECT_STORE && reads_beyond(effect->target, result)))
      return false;
  return true;
}

static bool is_equality(const struct expr *expr) {
  return expr->code == EXPR_EQ || expr->code == EXPR_NE;
}

static bool asks_only_equality(const struct expr *expr, reg_id flags) {
  if (expr->code == EXPR_REG)
    return expr->reg != flags;
  for (unsigned i = 0; i < expr->operand_count; i++)
    if (!(is_equality(expr) && expr->operand[i]->code == EXPR_REG) &&
        !asks_only_equality(expr->operand[i], flags))
      return false;
  return true;
}

static bool feeds_only_equalities(const struct insn *compare, reg_id flags) {
  for (const struct insn *insn = compare->next; insn; insn = insn->next) {
    if (insn->opaque && insn_reads(insn, flags))
      return false;
    for (unsigned i = 0; i < insn->effect_count; i++)
      if (insn->effects[i].value && !asks_only_equality(insn->effects[i].value, flags))
        return false;
    if (insn_writes(insn, flags))
      return true;
  }
  return !live_at_exit(compare->block, flags);
}

static const struct expr *narrowed(struct arena *arena, const struct expr *reg, unsigned width) {
  return reg->code == EXPR_REG ? expr_reg(arena, width, reg->reg) : NULL;
}

/* x + c == k is x == k - c, and x - y == 0 is x == y. */
static struct insn *select_equality(struct editor *editor, const struct insn *reader,
                                    const struct effect *set) {
  const struct effect *test = reader->effects;
  const struct expr *old = test->value, *sum = set->value;
  if (!old || !(old->code == EXPR_COMPARE || is_equality(old)) || sum->code == EXPR_REG ||
      old->operand[0]->code != EXPR_REG || old->operand[0]->reg != set->target->reg ||
      old->operand[1]->code != EXPR_CONST ||
      (reader->effect_count > 1 && reader->effects[1].kind != EFFECT_CLOBBER) ||
      (old->code == EXPR_COMPARE && !feeds_only_equalities(reader, test->target->reg)))
    return NULL;
  struct arena *arena = editor->graph->arena;
  const unsigned width = old->operand[0]->width;
  struct expr *relation = expr_copy(arena, old);
  relation->operand[0] = narrowed(arena, sum->operand[0], width);
  if (sum->code == EXPR_PLUS && sum->operand[1]->code == EXPR_CONST)
    relation->operand[1] =
        expr_const(arena, width, old->operand[1]->value - sum->operand[1]->value);
  else if (sum->code == EXPR_MINUS && !old->operand[1]->value)
    relation->operand[1] = narrowed(arena, sum->operand[1], width);
  else
    return NULL;
  struct effect effects[INSN_MAX_EFFECTS];
  memcpy(effects, reader->effects, reader->effect_count * sizeof *effects);
  effects[0].value = relation;
  return relation->operand[0] && relation->operand[1]
             ? editor_select(editor, effects, reader->effect_count)
             : NULL;
}

static struct insn *select_bypassing(struct editor *editor, struct insn *reader,
                                     const struct effect *set) {
  if (!is_rewritable(reader) || !reads_within(reader, set->target))
    return NULL;
  struct insn *test = select_equality(editor, reader, set);
  if (test)
    return test;
  struct insn *found = select_substituted(editor, reader, set->target->reg, set->value);
  if (!found)
    return NULL;
  found->stands_for = reader;
  /* On POWER a move to itself sets the thread's priority. */
  const reg_id source = insn_copy_source(found);
  return source != NO_REGISTER && insn_writes(found, source) ? NULL : found;
}

static bool overwrites_input(const struct insn *later, const struct insn *insn, reg_id result) {
  for (unsigned i = 0; i < insn->read_count; i++)
    if (insn->reads[i] != result && insn_writes(later, insn->reads[i]))
      return true;
  return false;
}

/* Where the flags that it clobbers are live, a sum may have a form that keeps them. */
static struct insn *select_again(struct editor *editor, const struct insn *insn,
                                 const struct insn *previous) {
  const struct effect *set = insn_single_set(insn);
  for (unsigned i = 0; i < insn->write_count; i++)
    if (insn->writes[i] != set->target->reg && live_after(previous, insn->writes[i]))
      return editor_select_set(editor, set->target, set->value);
  return editor_select(editor, insn->effects, insn->effect_count);
}

static void propose(struct editor *editor, struct edit *edit, struct insn *insn,
                    const struct insn *last) {
  const struct effect *set = insn_single_set(insn);
  const reg_id reg = set->target->reg;
  const bool must_move = insn_reads(insn, reg);
  const reg_id source = insn_copy_source(insn);
  /* The source's register may be wanted again before the readers come. */
  if (source != NO_REGISTER && insn->sources[0] && !live_after(insn, source)) {
    compute_in_place(editor, edit, insn, source);
    if (!edit->failed)
      return;
    *edit = edit_begin(editor->graph);
  }
  struct insn *latest = NULL; /* The last reader that has been changed. */
  for (struct insn *later = insn->next; later != last->next; later = later->next) {
    if (later->traits & TRAIT_BARRIER && (must_move || later->opaque))
      break;
    if (insn_reads(later, reg)) {
      struct insn *changed = select_bypassing(editor, later, set);
      if (must_move &&
          (!changed || (overwrites_input(later, insn, reg) && !insn_writes(later, reg))))
        break;
      if (changed) {
        edit_replace(edit, later, changed);
        latest = later;
      }
    }
    if (insn_writes(later, reg) || !live_after(later, reg) || overwrites_input(later, insn, reg))
      break;
  }
  if (!latest) {
    edit->failed = true;
    return;
  }
  const struct revision *revision = edit->revisions;
  if (must_move && !insn_writes(latest, reg) && live_after(latest, reg))
    edit_insert_after(edit, edit_current(edit, latest), select_again(editor, insn, latest));
  if (must_move || !live_from(edit, revision, insn->position + 1, reg))
    edit_remove(edit, insn);
}

const struct shortcut shortcut_bypass = {"schedule.bypass", suits, propose};
