/* Remove an extension or a mask that changes nothing, or that its input can be given for less.
 *
 *   before:  lhzx   r4,r12,r4          after:  lhzx   r4,r12,r4
 *            clrldi r4,r4,32
 *
 * One is idle when no bit that it changes is demanded, or when the facts show that it changes no
 * bit. A mixture of the two is safe only outside loops: in one, the facts may owe their truth to
 * the very bits that go. Each edit removes one insn, or makes it a cheaper copy. */
#include "passes/extend/trim.h"

#include "edit/widen.h"
#include "passes/extend/copies.h"
#include "passes/peephole.h"
#include "support/bits.h"

/* An insn that passes some bits of a register through, and replaces the others. */
struct trim {
  struct insn *insn;
  reg_id source;
  unsigned width;
  uint64_t kept;
  bool is_signed; /* The others become copies of the top kept bit, not zeros. */
};

static bool is_extension(const struct trim *trim) {
  return trim->kept == UINT8_MAX || trim->kept == UINT16_MAX || trim->kept == UINT32_MAX;
}

static bool match_trim(const struct graph *graph, struct insn *insn, struct trim *trim) {
  const struct effect *set = insn_single_set(insn);
  if (!set || graph->registers[set->target->reg].kind != REGISTER_GENERAL)
    return false;
  const struct expr *value = set->value;
  const struct expr *source = value->code == EXPR_REG ? value : value->operand[0];
  if (!source || source->code != EXPR_REG || graph->registers[source->reg].kind != REGISTER_GENERAL)
    return false;
  *trim = (struct trim){insn, source->reg, value->width, low_mask(source->width),
                        value->code == EXPR_SIGN_EXTEND || value->code == EXPR_SIGN_EXTRACT};
  if (value->code == EXPR_AND && value->operand[1]->code == EXPR_CONST)
    trim->kept = value->operand[1]->value;
  else if ((value->code == EXPR_ZERO_EXTRACT || value->code == EXPR_SIGN_EXTRACT) &&
           !value->position)
    trim->kept = low_mask(value->size);
  else
    return value->code == EXPR_REG || value->code == EXPR_ZERO_EXTEND ||
           value->code == EXPR_SIGN_EXTEND;
  return true;
}

static uint64_t demand_of(const struct trim *trim) {
  return demand_after(trim->insn, insn_single_set(trim->insn)->target->reg);
}

/* The bits that the result is known to share with the source. */
static uint64_t unchanged_bits(const struct trim *trim) {
  const struct register_fact fact = fact_before(trim->insn, trim->source);
  if (!trim->is_signed)
    return (trim->kept | fact.zeros) & low_mask(trim->width);
  unsigned width = trim->width;
  const unsigned from = bit_length(trim->kept);
  while (width > from && !fact_is_extended(register_fact_read(fact, width), from, true))
    width /= 2;
  return low_mask(width) | trim->kept;
}

static bool is_idle(const struct trim *trim) {
  const uint64_t demand = demand_of(trim);
  if (!(demand & ~trim->kept))
    return true;
  const uint64_t matters = trim->insn->block->loop ? low_mask(trim->width) : demand;
  return !(matters & ~unchanged_bits(trim));
}

/* Completes `start`, which makes the source hold the demanded bits of the result. */
static bool bypass(struct editor *editor, const struct edit *start, const struct trim *trim,
                   const char *rewrite) {
  void (*const ways[])(struct editor *, struct edit *, struct insn *,
                       reg_id) = {read_source_instead, compute_in_place, copy_source};
  for (unsigned i = 0; i < COUNT_OF(ways); i++) {
    struct edit edit = edit_fork(start);
    edit.keeps_values = true;
    ways[i](editor, &edit, trim->insn, trim->source);
    if (editor_gain(editor, &edit) > 0)
      return editor_commit(editor, &edit, rewrite);
  }
  return false;
}

/* In the order of the peephole's rewrites. A web is named after the last of these that it has. */
enum web_kind { WEB_LOADS, WEB_WIDE, WEB_KEPT_ZEROS, WEB_COLDER, WEB_NO_OVERFLOW };
extern const struct peephole extend_trim;

static enum web_kind kind_of(const struct edit *edit, const struct insn *added) {
  if (added->never_overflows)
    return WEB_NO_OVERFLOW;
  if (!edit_replaces_with(edit, added))
    return added->access_count ? WEB_LOADS : WEB_COLDER;
  if (added->effects[0].value->code == EXPR_INSERT)
    return WEB_KEPT_ZEROS;
  return expr_contains(added->effects[added->effects[0].implied].value, EXPR_MEM) ? WEB_LOADS
                                                                                  : WEB_WIDE;
}

static const char *web_rewrite(const struct edit *edit) {
  enum web_kind kind = WEB_LOADS;
  for (unsigned r = 0; r < edit->revision_count; r++) {
    for (unsigned i = 0; i < edit->revisions[r].count; i++) {
      const struct insn *insn = edit->revisions[r].insns[i];
      if (insn->block)
        continue;
      const enum web_kind own = kind_of(edit, insn);
      kind = own > kind ? own : kind;
    }
  }
  return extend_trim.rewrites[kind];
}

static bool extend_at_definitions(struct editor *editor, const struct trim *trim) {
  struct block *block = trim->insn->block;
  const struct extension goal = {bit_length(trim->kept), trim->width, trim->is_signed};
  const double saving = block->frequency * editor_weight(editor, block, trim->insn);
  struct edit edit = edit_begin(editor->graph);
  return widen_web(editor, &edit, trim->insn, trim->source, goal, saving) &&
         bypass(editor, &edit, trim, web_rewrite(&edit));
}

/* A word that is computed for the sake of its extension goes straight into the result's register,
 * if that can be given zeros above it. */
static bool compute_under_zeros(struct editor *editor, const struct trim *trim) {
  struct insn *insn = trim->insn, *definition = insn_writer_before(insn, trim->source);
  const reg_id result = insn_single_set(insn)->target->reg;
  if (editor->graph->stage == STAGE_EARLY || !editor->graph->keeps_upper_bits || trim->is_signed ||
      trim->kept != UINT32_MAX || !definition || result == trim->source ||
      live_after(insn, trim->source) || live_after(definition, result))
    return false;
  insn->awaits_closing = true;
  const double saving = insn->block->frequency * editor_weight(editor, insn->block, insn);
  struct edit edit = edit_begin(editor->graph);
  if (!editor->is_closing ||
      !widen_web(editor, &edit, definition, result, (struct extension){32, 64, false}, saving))
    return false;
  compute_in_place(editor, &edit, insn, trim->source);
  struct insn *narrow = edit_current(&edit, definition);
  struct insn *keeping = !edit.failed && select_build(&editor->selector, narrow)
                             ? select_keeping_upper_bits(&editor->selector, narrow, result)
                             : NULL;
  if (keeping)
    keeping->stands_for = insn;
  edit_replace(&edit, narrow, keeping);
  return editor_commit(editor, &edit, extend_trim.rewrites[WEB_KEPT_ZEROS]);
}

/* Where the facts show that it changes nothing in the low `width` bits, it only extends those. */
static bool take_as_extension(struct trim *trim, unsigned width) {
  if (width >= trim->width || trim->kept >= low_mask(width) ||
      low_mask(width) & ~unchanged_bits(trim))
    return false;
  trim->kept = low_mask(width);
  return true;
}

static bool remove_extension(struct editor *editor, struct trim trim) {
  for (unsigned width = 8; width <= 32; width *= 2)
    if ((trim.kept == low_mask(width) || take_as_extension(&trim, width)) &&
        (extend_at_definitions(editor, &trim) || compute_under_zeros(editor, &trim)))
      return true;
  return false;
}

/* A mask whose source dies holds no register of its own. Removing it before allocation would only
 * upset the allocator's choices, and the merging of like tails that depends on them. */
static bool can_wait(const struct editor *editor, const struct trim *trim) {
  return editor->graph->stage == STAGE_EARLY && !is_extension(trim) &&
         !live_after(trim->insn, trim->source);
}

bool remove_trim(struct editor *editor, struct insn *insn) {
  struct trim trim;
  if (!match_trim(editor->graph, insn, &trim) || can_wait(editor, &trim))
    return false;
  const struct edit empty = edit_begin(editor->graph);
  if (trim.kept == low_mask(trim.width))
    return editor->graph->stage == STAGE_LATE && bypass(editor, &empty, &trim, "extend.copy");
  if (is_idle(&trim))
    return bypass(editor, &empty, &trim,
                  is_extension(&trim) ? "extend.idle-extension" : "extend.idle-mask");
  return remove_extension(editor, trim);
}

const struct peephole extend_trim = {
    .rewrites = {"extend.extending-load", "extend.wide-definition", "extend.kept-zeros",
                 "extend.colder-extension", "extend.no-overflow", "extend.idle-extension",
                 "extend.idle-mask", "extend.copy"},
    .operators = OPERATOR(REG) | OPERATOR(AND) | OPERATOR(ZERO_EXTEND) | OPERATOR(SIGN_EXTEND) |
                 OPERATOR(ZERO_EXTRACT) | OPERATOR(SIGN_EXTRACT),
    .apply = remove_trim,
};
