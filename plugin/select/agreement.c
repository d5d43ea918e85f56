/* Runs a proposed insn on a few values twice: as its effects say, and as the description of the
 * instruction that it prints says. */
#include "select/assembly.h"

#include "analysis/fact.h"
#include "support/bits.h"

struct trial {
  const struct identity *found;
  const struct insn *insn;
  uint64_t seed;
  uint64_t inverted; /* A bit for each read that gets the complement. */
};

/* Register 0 stands for the number 0 wherever the insn does not read it. */
static uint64_t content(const struct trial *trial, int64_t number) {
  for (unsigned i = 0; i < trial->insn->read_count; i++)
    if (trial->found->printing.reads[i] == number)
      return rotate_left(trial->seed, 7 * (unsigned)number + 1, 64) ^ -(trial->inverted >> i & 1);
  return 0;
}

static struct register_fact read_register(const void *context, reg_id reg) {
  const struct trial *trial = context;
  const unsigned index = register_index(trial->insn->reads, trial->insn->read_count, reg);
  return register_fact_written(
      fact_constant(64, content(trial, trial->found->printing.reads[index])));
}

static bool agrees_on(const struct trial *trial, const struct effect *set) {
  const struct desc_match *match = trial->found->matches;
  struct desc_inputs inputs = {0};
  for (unsigned i = 0; i < match->insn->operand_count; i++) {
    const enum desc_operand_kind kind = match->insn->operands[i].type->kind;
    if (!(match->known & single_bit(i)))
      return true;
    inputs.operands[i] =
        kind == DESC_REGISTER ? content(trial, match->values[i]) : (uint64_t)match->values[i];
    if (kind == DESC_ADDRESS)
      inputs.operands[i] += (match->base > 0 ? content(trial, match->base) : 0) +
                            (match->index > 0 ? content(trial, match->index) : 0);
  }
  struct desc_outputs outputs;
  return !desc_evaluate(match->insn, &inputs, &outputs) ||
         fact_contains(fact_evaluate(set->value, read_register, trial),
                       outputs.value & low_mask(set->target->width));
}

bool identity_agrees(const struct identity *found, const struct insn *insn) {
  static const uint64_t seeds[] = {UINT64_MAX, 0x9e3779b97f4a7c15, ~UINT64_C(0x9e3779b97f4a7c15)};
  const struct desc_insn *record = sole_record(&found->assembly);
  if (!record || !record->meaning || record->meaning->destination < 0 || insn->access_count ||
      insn->read_count > PRINTED_REGISTERS)
    return true;
  for (unsigned i = 0; i < insn->write_count; i++) {
    const struct effect *set = insn_set_of(insn, insn->writes[i]);
    if (!set || set->target->flag_mode ||
        found->printing.writes[i] != found->matches->values[record->meaning->destination])
      continue;
    for (size_t s = 0; s < COUNT_OF(seeds); s++)
      for (uint64_t inverted = 0; inverted < (s ? 1 : single_bit(insn->read_count)); inverted++)
        if (!agrees_on(&(struct trial){found, insn, seeds[s], inverted}, set))
          return false;
  }
  return true;
}
