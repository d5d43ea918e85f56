/* Spells out instructions that the compiler has no pattern for, and says what they do. */
#include "select/select.h"

#include "support/arena.h"
#include "support/bits.h"

#include <inttypes.h>
#include <string.h>

static struct insn *select_asm(const struct selector *selector, const char *text,
                               const struct effect *effects, unsigned count) {
  struct insn *insn = insn_create(selector->graph, effects, count);
  insn->traits |= TRAIT_FIXED_NAMES;
  return selector->host->build_asm(selector->host, insn, text) && select_vet(selector, insn) ? insn
                                                                                             : NULL;
}

/* The one instruction that `insn` prints, if its text would do the same anywhere. The compiler
 * works out symbols and pool addresses only as it prints them. */
static bool identify_as_text(struct identity *found, const struct selector *selector,
                             const struct insn *insn) {
  if (selector->graph->stage != STAGE_LATE || insn->traits & TRAIT_READS_POOL)
    return false;
  for (const struct effect *effect = insn->effects; effect < insn->effects + insn->effect_count;
       effect++)
    if (effect->kind != EFFECT_CLOBBER &&
        (effect->kind != EFFECT_SET || effect->implied || expr_contains(effect->value, EXPR_OTHER)))
      return false;
  identify(found, selector->desc, selector->graph, selector->host, insn);
  return found->assembly.count == 1;
}

struct insn *select_keeping_upper_bits(const struct selector *selector, struct insn *insn,
                                       reg_id reg) {
  const struct graph *graph = selector->graph;
  const struct effect *set = insn_set_of(insn, reg);
  const struct desc_insn *record = sole_record(select_assembly(selector, insn));
  const struct desc_meaning *meaning = record ? record->meaning : NULL;
  struct identity found;
  if (!set || !meaning || meaning->next || meaning->written != low_mask(set->target->width) ||
      set->target->width == graph->word_width || !identify_as_text(&found, selector, insn) ||
      found.assembly.records[0] != record)
    return NULL;
  const struct expr *whole = expr_reg(graph->arena, graph->word_width, reg);
  struct expr *inserted = expr_copy(
      graph->arena, expr_binary(graph->arena, EXPR_INSERT, graph->word_width, whole, set->value));
  inserted->size = set->target->width;
  struct effect effects[INSN_MAX_EFFECTS];
  memcpy(effects, insn->effects, insn->effect_count * sizeof *effects);
  effects[set - insn->effects] = (struct effect){EFFECT_SET, whole, inserted, false};
  return select_asm(selector,
                    arena_string(graph->arena, found.lines[0], strcspn(found.lines[0], "\n")),
                    effects, insn->effect_count);
}

struct insn *select_described(const struct selector *selector, const struct desc_insn *record,
                              const struct desc_inputs *operands, struct effect effect) {
  const struct graph *graph = selector->graph;
  struct host *host = selector->host;
  const bool sets_flags = record->flags.kind != DESC_FLAGS_UNTOUCHED;
  if (graph->stage != STAGE_LATE || !host->has_instruction(record) ||
      (sets_flags && graph->result_flags == NO_REGISTER))
    return NULL;
  const char *text = record->mnemonic;
  for (unsigned i = 0; i < record->operand_count; i++) {
    const uint64_t operand = operands->operands[i];
    text = record->operands[i].type->kind == DESC_REGISTER
               ? arena_format(graph->arena, "%s%c%s", text, i ? ',' : ' ',
                              host->register_name(host, (reg_id)operand))
               : arena_format(graph->arena, "%s%c%" PRIu64, text, i ? ',' : ' ', operand);
  }
  /* Any flag mode covers the whole register. */
  const struct effect effects[] = {
      effect, {EFFECT_CLOBBER, expr_flags(graph->arena, 1, graph->result_flags), NULL, false}};
  return select_asm(selector, text, effects, 1 + sets_flags);
}

/* Where a sum or a difference overflows, its flags are those of no known number. */
static const struct expr *unless_overflowing(struct arena *arena, const struct expr *result) {
  const unsigned width = result->width;
  const struct expr *first = result->operand[0];
  const struct expr *second = result->operand[1];
  const struct expr *overflow = expr_binary(
      arena, EXPR_AND, width, expr_binary(arena, EXPR_XOR, width, first, result),
      expr_binary(arena, EXPR_XOR, width, second, result->code == EXPR_PLUS ? result : first));
  struct expr *unknown = ARENA_NEW(arena, struct expr, 1);
  *unknown = (struct expr){.code = EXPR_OTHER, .width = (uint8_t)width};
  return expr_choice(arena, expr_binary(arena, EXPR_LT, 1, overflow, expr_const(arena, width, 0)),
                     unknown, result);
}

static unsigned mode_of_flags(const struct graph *graph, struct desc_flags flags, bool in_range) {
  if (flags.width < graph->narrowest_result)
    return 0;
  if (flags.kind == DESC_FLAGS_RESULT_SIGN ||
      (flags.kind == DESC_FLAGS_RESULT_OVERFLOW && in_range))
    return graph->ordered_result_mode;
  return flags.kind == DESC_FLAGS_RESULT_ZERO ? graph->zero_result_mode : 0;
}

/* With the real mnemonic, since an alias need not have a flag-setting form itself. */
static const char *spelled_out(struct arena *arena, const struct desc_insn *record,
                               const struct desc_match *match) {
  const char *text = record->mnemonic;
  for (unsigned i = 0; i < record->operand_count; i++) {
    if (!(match->known & single_bit(i)) || match->index >= 0)
      return NULL;
    text = arena_format(arena, "%s%c%" PRId64, text, i ? ',' : ' ', match->values[i]);
    if (record->operands[i].type->kind == DESC_ADDRESS && match->base >= 0)
      text = arena_format(arena, "%s(%d)", text, match->base);
  }
  return text;
}

struct insn *select_flag_setting(const struct selector *selector, struct insn *insn,
                                 const struct expr *flags, bool in_range) {
  const struct graph *graph = selector->graph;
  if (graph->stage != STAGE_LATE || flags->reg != graph->result_flags || insn->access_count ||
      insn->effect_count == INSN_MAX_EFFECTS)
    return NULL;
  const struct desc_insn *plain = sole_record(select_assembly(selector, insn));
  const struct desc_insn *form =
      plain ? selector->host->flag_setting_form(selector->host, plain) : NULL;
  const struct expr *judged = insn_single_set(insn)->value;
  struct identity found;
  if (!form || form->flags.width != judged->width ||
      mode_of_flags(graph, form->flags, in_range) != flags->flag_mode ||
      form->operand_count != plain->operand_count || !identify_as_text(&found, selector, insn) ||
      found.assembly.records[0] != plain)
    return NULL;
  if (form->flags.kind == DESC_FLAGS_RESULT_OVERFLOW)
    judged = unless_overflowing(graph->arena, judged);
  struct effect effects[INSN_MAX_EFFECTS] = {
      {EFFECT_SET, flags,
       expr_compare(graph->arena, flags->flag_mode, judged,
                    expr_const(graph->arena, judged->width, 0)),
       false}};
  unsigned count = 1;
  for (unsigned i = 0; i < insn->effect_count; i++)
    if (insn->effects[i].target->reg != flags->reg)
      effects[count++] = insn->effects[i];
  const char *text = spelled_out(graph->arena, form, found.matches);
  return text ? select_asm(selector, text, effects, count) : NULL;
}
