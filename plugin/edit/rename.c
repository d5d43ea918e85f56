#include "edit/rename.h"

#include "support/arena.h"

struct renamer {
  struct arena *arena;
  const struct renaming *renamings;
  unsigned count;
  bool commutes; /* Two registers are to change places, wherever they may. */
  bool could_commute;
};

static bool is_commutative(const struct expr *expr) {
  return expr->code == EXPR_PLUS || expr->code == EXPR_MULT || expr->code == EXPR_AND ||
         expr->code == EXPR_IOR || expr->code == EXPR_XOR;
}

static const struct expr *renamed(struct renamer *renamer, const struct expr *expr, bool is_written,
                                  bool in_address) {
  for (const struct renaming *each = renamer->renamings; each < renamer->renamings + renamer->count;
       each++)
    if (expr_location(expr) == each->from && (is_written ? each->in_writes : each->in_reads))
      return expr_rename(renamer->arena, expr, each->from, each->to);
  if (!expr->operand_count)
    return expr;
  struct expr *copy = expr_copy(renamer->arena, expr);
  for (unsigned i = 0; i < expr->operand_count; i++)
    copy->operand[i] =
        renamed(renamer, expr->operand[i], false, in_address || expr->code == EXPR_MEM);
  if (in_address || !is_commutative(copy) || copy->operand[1]->code != EXPR_REG)
    return copy;
  /* A sum with a carry has that first. */
  struct expr *first =
      copy->operand[0]->code == copy->code ? expr_copy(renamer->arena, copy->operand[0]) : NULL;
  const struct expr **left = first ? &first->operand[1] : &copy->operand[0];
  if ((*left)->code != EXPR_REG)
    return copy;
  renamer->could_commute = true;
  if (renamer->commutes) {
    const struct expr *right = copy->operand[1];
    copy->operand[1] = *left;
    *left = right;
    copy->operand[0] = first ? first : right;
  }
  return copy;
}

static struct insn *select_afresh(struct editor *editor, const struct insn *insn,
                                  struct renamer *renamer) {
  struct effect effects[INSN_MAX_EFFECTS];
  for (unsigned i = 0; i < insn->effect_count; i++) {
    struct effect effect = insn->effects[i];
    effect.target = renamed(renamer, effect.target, true, false);
    if (effect.kind == EFFECT_STORE && effect.target->code == EXPR_REG)
      effect.kind = EFFECT_SET;
    if (effect.kind != EFFECT_CLOBBER)
      effect.value = renamed(renamer, effect.value, false, effect.implied);
    /* An address update lands in the register that the address reads. */
    if (effect.implied && !expr_reads(effect.value, effect.target->reg))
      return NULL;
    effects[i] = effect;
  }
  return editor_select(editor, effects, insn->effect_count);
}

/* For an insn whose effects do not say all that it is. */
static struct insn *select_copy(struct editor *editor, struct insn *insn,
                                const struct renamer *renamer) {
  if (!insn->block || insn->traits & TRAIT_FIXED_NAMES)
    return NULL;
  struct insn *copy = insn_copy(editor->graph, insn);
  for (const struct renaming *each = renamer->renamings; each < renamer->renamings + renamer->count;
       each++) {
    if (!register_is_hard(each->from))
      return NULL;
    if (each->in_reads)
      insn_rename(editor->graph, copy, each->from, each->to, false);
    if (each->in_writes)
      insn_rename(editor->graph, copy, each->from, each->to, true);
  }
  /* Only general registers are known to be alike to an insn that is not understood. */
  for (unsigned i = 0; i < insn->read_count + insn->write_count && insn->opaque; i++) {
    const reg_id from = insn_register(insn, i), to = insn_register(copy, i);
    if (from != to && editor->graph->registers[from].kind != REGISTER_GENERAL)
      return NULL;
  }
  /* What an opaque insn both reads and writes, it may leave partly as it was. */
  for (unsigned i = 0; i < insn->write_count && insn->opaque; i++)
    if (insn_reads(copy, copy->writes[i]) != insn_reads(insn, insn->writes[i]))
      return NULL;
  return select_build(&editor->selector, copy) ? copy : NULL;
}

struct insn *select_renamed(struct editor *editor, struct insn *insn,
                            const struct renaming *renamings, unsigned count) {
  struct renamer renamer = {editor->graph->arena, renamings, count, false, false};
  if (insn->opaque || (insn->traits & TRAIT_READS_POOL && editor->graph->stage == STAGE_LATE))
    return select_copy(editor, insn, &renamer);
  struct insn *found = select_afresh(editor, insn, &renamer);
  renamer.commutes = true;
  return found || !renamer.could_commute ? found : select_afresh(editor, insn, &renamer);
}
