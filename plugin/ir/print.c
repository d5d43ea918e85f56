/* The graph and its edits as text, for dumps. */
#include "ir/edit.h"
#include "support/bits.h"

#include <inttypes.h>

static const char *const operator_names[] = {
    [EXPR_MEM] = "mem",
    [EXPR_OTHER] = "other",
    [EXPR_NEG] = "neg",
    [EXPR_NOT] = "not",
    [EXPR_ABS] = "abs",
    [EXPR_BSWAP] = "bswap",
    [EXPR_CLZ] = "clz",
    [EXPR_CTZ] = "ctz",
    [EXPR_POPCOUNT] = "popcount",
    [EXPR_PARITY] = "parity",
    [EXPR_ZERO_EXTEND] = "zero_extend",
    [EXPR_SIGN_EXTEND] = "sign_extend",
    [EXPR_TRUNCATE] = "truncate",
    [EXPR_PLUS] = "plus",
    [EXPR_MINUS] = "minus",
    [EXPR_MULT] = "mult",
    [EXPR_DIV] = "div",
    [EXPR_UDIV] = "udiv",
    [EXPR_MOD] = "mod",
    [EXPR_UMOD] = "umod",
    [EXPR_AND] = "and",
    [EXPR_IOR] = "ior",
    [EXPR_XOR] = "xor",
    [EXPR_ASHIFT] = "ashift",
    [EXPR_LSHIFTRT] = "lshiftrt",
    [EXPR_ASHIFTRT] = "ashiftrt",
    [EXPR_ROTATE] = "rotate",
    [EXPR_ZERO_EXTRACT] = "zero_extract",
    [EXPR_SIGN_EXTRACT] = "sign_extract",
    [EXPR_INSERT] = "insert",
    [EXPR_IF_THEN_ELSE] = "if_then_else",
    [EXPR_COMPARE] = "compare",
    [EXPR_EQ] = "eq",
    [EXPR_NE] = "ne",
    [EXPR_LT] = "lt",
    [EXPR_GE] = "ge",
    [EXPR_GT] = "gt",
    [EXPR_LE] = "le",
    [EXPR_LTU] = "ltu",
    [EXPR_GEU] = "geu",
    [EXPR_GTU] = "gtu",
    [EXPR_LEU] = "leu",
};

void expr_print(FILE *out, const struct expr *expr) {
  if (expr->code == EXPR_CONST) {
    const int64_t value = sign_extend(expr->value, expr->width);
    if (value >= INT16_MIN && value <= INT16_MAX)
      fprintf(out, "%" PRId64, value);
    else
      fprintf(out, "%#" PRIx64, expr->value);
    return;
  }
  if (expr->code == EXPR_REG)
    fprintf(out, "r%" PRIu32, expr->reg);
  else
    fputs(operator_names[expr->code], out);
  if (expr->code == EXPR_OTHER)
    fprintf(out, "#%" PRIu64, expr->value);
  if (expr->flag_mode)
    fprintf(out, ":flags%u", expr->flag_mode);
  else
    fprintf(out, ":%u", expr->width);
  if (expr->size)
    fprintf(out, "[%u+%u]", expr->position, expr->size);
  for (unsigned i = 0; i < expr->operand_count; i++) {
    fputs(i ? ", " : "(", out);
    expr_print(out, expr->operand[i]);
  }
  if (expr->operand_count)
    fputc(')', out);
}

static void print_registers(FILE *out, const char *title, const reg_id *regs, unsigned count) {
  for (unsigned i = 0; i < count; i++)
    fprintf(out, "%s r%" PRIu32, i ? "" : title, regs[i]);
}

static void print_effect(FILE *out, const struct effect *effect) {
  if (effect->kind == EFFECT_BRANCH) {
    fputs("branch if ", out);
  } else {
    expr_print(out, effect->target);
    fputs(" = ", out);
  }
  if (effect->kind == EFFECT_CLOBBER)
    fputs("undefined", out);
  else
    expr_print(out, effect->value);
}

void insn_print(FILE *out, const struct insn *insn) {
  fprintf(out, "%4u  ", insn->id);
  if (insn->opaque) {
    fputs(insn->is_call ? "call" : "opaque", out);
    print_registers(out, ", reads", insn->reads, insn->read_count);
    print_registers(out, ", writes", insn->writes, insn->write_count);
  }
  for (unsigned i = 0; i < insn->effect_count; i++) {
    fputs(i ? "; " : "", out);
    print_effect(out, &insn->effects[i]);
  }
  fputc('\n', out);
}

void graph_print(FILE *out, const struct graph *graph) {
  for (unsigned b = 0; b < graph->block_count; b++) {
    const struct block *block = graph->blocks[b];
    fprintf(out, "block %u, frequency %.3g", b, block->frequency);
    for (unsigned i = 0; i < block->successor_count; i++)
      fprintf(out, "%s %u", i ? "" : ", leads to", block->successors[i]->to->index);
    fputc('\n', out);
    for (const struct insn *insn = block->first; insn; insn = insn->next)
      insn_print(out, insn);
  }
}

static void print_changes(FILE *out, const struct gap *gap) {
  for (const struct insn *insn = gap->removed; insn != gap->following; insn = insn->next) {
    fputs("  -", out);
    insn_print(out, insn);
  }
  for (unsigned i = 0; i < gap->added_count; i++) {
    fputs("  +", out);
    insn_print(out, gap->added[i]);
  }
}

void edit_print(FILE *out, const struct edit *edit) {
  for (unsigned i = 0; i < edit->revision_count; i++) {
    fprintf(out, "  in block %u\n", edit->revisions[i].block->index);
    for (struct gap gap = {0}; revision_next_gap(&edit->revisions[i], &gap);)
      print_changes(out, &gap);
  }
  for (unsigned i = 0; i < edit->removed_edge_count; i++)
    fprintf(out, "  block %u no longer leads to %u\n", edit->removed_edges[i]->from->index,
            edit->removed_edges[i]->to->index);
  for (unsigned i = 0; i < edit->invariant_count; i++) {
    fprintf(out, "  at block %u, new ", edit->invariants[i].block->index);
    expr_print(out, edit->invariants[i].after);
    fputs(" is old ", out);
    expr_print(out, edit->invariants[i].before);
    fputc('\n', out);
  }
}
