/* Does a byte or halfword compare in registers. z has such compares only with memory, and only
 * with an address that has no index.
 *
 *   before:  la  r1,0(r13,r2)       after:  llc   r1,0(r13,r2)
 *            clm r9,1,0(r1)                 crjne r9,r1,next
 *            jne next
 *
 * The register operand is made to arrive extended, by widening its definitions. */
#include "edit/widen.h"
#include "passes/compare/source.h"

enum { COMPARE_WIDTH = 32, SPARED_INSNS = 3 };

/* The access, with an address that the insn before worked out for it alone folded in. */
static const struct expr *unfolded_access(struct compare_state *pass, const struct expr *access) {
  const struct insn *setter = pass->test.setter;
  const struct expr *address = access->operand[0];
  const struct insn *writer =
      address->code == EXPR_REG ? insn_writer_before(setter, address->reg) : NULL;
  const struct effect *set = writer ? insn_single_set(writer) : NULL;
  if (!set || set->value->code != EXPR_PLUS || set->value->width != address->width ||
      expr_contains(set->value, EXPR_MEM) || live_after(setter, address->reg) ||
      read_between(writer, setter, address->reg))
    return NULL;
  /* The writer may have read the register that it set, which is right again once it is gone. */
  for (unsigned i = 0; i < writer->read_count; i++)
    if (written_between(writer, setter, writer->reads[i]))
      return NULL;
  struct expr *folded = expr_copy(pass->arena, access);
  folded->operand[0] = set->value;
  return folded;
}

static reg_id scratch_for(struct compare_state *pass, const struct expr *access,
                          const struct expr *other) {
  const struct insn *setter = pass->test.setter;
  const struct graph *graph = pass->editor->graph;
  for (unsigned i = 0; graph->stage == STAGE_LATE && i < setter->read_count; i++) {
    const reg_id reg = setter->reads[i];
    if (graph->registers[reg].kind == REGISTER_GENERAL && expr_reads(access, reg) &&
        !expr_reads(other, reg) && !live_after(setter, reg))
      return reg;
  }
  return editor_scratch(pass->editor, setter, setter, COMPARE_WIDTH, 0);
}

struct narrow_test {
  struct compare_state *pass;
  struct extension goal;
  struct edit edit;
  struct source source;
  struct insn *address_insn; /* To be removed, or null. */
};

static const struct expr *loaded(struct narrow_test *narrow, const struct expr *access,
                                 const struct expr *other) {
  struct compare_state *pass = narrow->pass;
  const reg_id scratch = scratch_for(pass, access, other);
  if (scratch == NO_REGISTER || narrow->source.preparation)
    return NULL;
  const struct expr *target = expr_reg(pass->arena, COMPARE_WIDTH, scratch);
  const struct expr *forms[] = {unfolded_access(pass, access), access};
  for (unsigned i = 0; i < 2; i++) {
    if (forms[i])
      narrow->source.preparation = editor_select_set(
          pass->editor, target,
          expr_extend(pass->arena, narrow->goal.is_signed, COMPARE_WIDTH, forms[i]));
    if (narrow->source.preparation) {
      narrow->address_insn =
          i ? NULL : insn_writer_before(pass->test.setter, access->operand[0]->reg);
      return target;
    }
  }
  return NULL;
}

static const struct expr *in_register(struct narrow_test *narrow, const struct expr *operand) {
  struct compare_state *pass = narrow->pass;
  struct insn *setter = pass->test.setter;
  if (operand->code == EXPR_CONST)
    return expr_extend(pass->arena, narrow->goal.is_signed, COMPARE_WIDTH, operand);
  const reg_id reg =
      value_holder(&pass->values, setter, value_read(&pass->values, setter, operand));
  const double allowance =
      SPARED_INSNS * setter->block->frequency * editor_weight(pass->editor, setter->block, setter);
  return reg != NO_REGISTER && !narrow->edit.revision_count &&
                 widen_web(pass->editor, &narrow->edit, setter, reg, narrow->goal, allowance)
             ? expr_reg(pass->arena, COMPARE_WIDTH, reg)
             : NULL;
}

static bool widen_operands(struct compare_state *pass, bool is_signed) {
  const struct test *test = &pass->test;
  struct values *values = &pass->values;
  struct matches matches;
  if (!matches_find(&matches, pass, NULL,
                    value_resized(values, value_read(values, test->setter, test->left),
                                  COMPARE_WIDTH, is_signed),
                    value_resized(values, value_read(values, test->setter, test->right),
                                  COMPARE_WIDTH, is_signed)))
    return false;
  struct narrow_test narrow = {.pass = pass,
                               .goal = {test->left->width, COMPARE_WIDTH, is_signed},
                               .edit = edit_begin(pass->editor->graph),
                               .source = {.insn = test->setter, .widens = true}};
  const struct expr *operands[] = {test->left, test->right};
  const struct expr *wide[2];
  for (unsigned i = 0; i < 2; i++)
    wide[i] = in_register(&narrow, operands[i]);
  for (unsigned i = 0; i < 2; i++)
    if (!wide[i] && wide[!i] && operands[i]->code == EXPR_MEM)
      wide[i] = loaded(&narrow, operands[i], wide[!i]);
  if (!wide[0] || !wide[1])
    return false;
  if (narrow.address_insn)
    edit_remove(&narrow.edit, narrow.address_insn);
  narrow.source.left = wide[0];
  narrow.source.right = wide[1];
  return source_use_in_place(pass, &narrow.edit, &narrow.source, &matches, "compare.narrow");
}

static bool widen_test(struct editor *editor, struct insn *insn) {
  struct compare_state *pass = state_of_predicates(editor, insn);
  return pass && pass->test.left->width < COMPARE_WIDTH &&
         (widen_operands(pass, false) || widen_operands(pass, true));
}

const struct peephole compare_narrow = {
    .rewrites = {"compare.narrow"},
    .operators = ANY_TEST,
    .apply = widen_test,
};
