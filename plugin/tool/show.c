#include "tool/show.h"

#include "desc/words.h"
#include "support/bits.h"

#include <inttypes.h>

static void print_heading(FILE *out, const char *heading) { fprintf(out, "  %-12s ", heading); }

static void print_operand(FILE *out, const struct desc_operand *operand) {
  static const char *const kinds[] = {[DESC_IMMEDIATE] = "immediate",
                                      [DESC_ADDRESS] = "address, displacement",
                                      [DESC_LABEL] = "label"};
  const struct desc_type *type = operand->type;
  print_heading(out, operand->name);
  if (type->kind == DESC_REGISTER)
    fprintf(out, "register %s", type->name);
  else
    fprintf(out, "%s %s: %" PRId64 " to %" PRId64, kinds[type->kind], type->name, type->min,
            type->max);
  if (type->scale > 1)
    fprintf(out, " in steps of %u", type->scale);
  fprintf(out, "%s%s\n", operand->read >= 0 ? ", read" : "",
          operand->result >= 0 ? ", written" : "");
}

static void print_term(FILE *out, const char *key, const struct desc_insn *insn,
                       const struct desc_term *term) {
  fprintf(out, " %s=", key);
  if (term->operand == DESC_NO_OPERAND || term->constant || term->scale < 0)
    fprintf(out, "%" PRId64, term->constant);
  if (term->operand == DESC_NO_OPERAND)
    return;
  if (term->constant || term->scale < 0)
    fputc(term->scale < 0 ? '-' : '+', out);
  fputs(term->operand == DESC_MEMORY ? "memory" : insn->operands[term->operand].name, out);
  if (term->bits < 64 || term->is_signed)
    fprintf(out, ":%c%u", term->is_signed ? 's' : 'u', term->bits);
  if (trailing_zeros(term->scale))
    fprintf(out, "<<%u", trailing_zeros(term->scale));
}

static void print_meaning(FILE *out, const struct desc_insn *insn,
                          const struct desc_meaning *meaning) {
  print_heading(out, "meaning");
  fprintf(out, "%s width=%u", desc_operation_words[meaning->operation], meaning->width);
  if (meaning->destination >= 0)
    fprintf(out, " to=%s", insn->operands[meaning->destination].name);
  if (meaning->written != UINT64_MAX)
    fprintf(out, " written=%#" PRIx64, meaning->written);
  print_term(out, "a", insn, &meaning->a);
  if (desc_is_binary(meaning->operation))
    print_term(out, "b", insn, &meaning->b);
  if (meaning->operation == DESC_OP_ROTATE) {
    print_term(out, "begin", insn, &meaning->begin);
    print_term(out, "end", insn, &meaning->end);
    fprintf(out, " combine=%s", desc_combine_words[meaning->combine]);
  }
  if (meaning->when.mask)
    fprintf(out, " when=%s&%" PRIu64 "=%" PRIu64, insn->operands[meaning->when.operand].name,
            meaning->when.mask, meaning->when.value);
  fputc('\n', out);
}

static void print_effects(FILE *out, const struct desc_insn *insn) {
  print_heading(out, "flags");
  fputs(desc_flags_words[insn->flags.kind], out);
  if (insn->flags.width)
    fprintf(out, ":%u", insn->flags.width);
  fputc('\n', out);
  if (!insn->properties)
    return;
  print_heading(out, "properties");
  for (unsigned rest = insn->properties; rest; rest &= rest - 1)
    fprintf(out, "%s%c", desc_property_words[trailing_zeros(rest)], rest & (rest - 1) ? ' ' : '\n');
}

static void print_usage(FILE *out, const struct desc_cpu *cpu, const struct desc_usage *usage) {
  print_heading(out, "uses");
  for (uint64_t rest = usage->units; rest; rest &= rest - 1)
    fprintf(out, "%s%s", rest == usage->units ? "" : " or ", cpu->units[trailing_zeros(rest)].name);
  if (usage->cycles > 1)
    fprintf(out, " for %u cycles", usage->cycles);
  if (usage->start)
    fprintf(out, " from cycle %u", usage->start);
  fputc('\n', out);
}

static void print_latencies(FILE *out, const struct desc_insn *insn) {
  const struct desc_timing *timing = insn->timing;
  print_heading(out, "latency");
  fprintf(out, "%u%s", timing->result_latency[0],
          timing->result_bypass[0] ? ", 1 less by a bypass" : "");
  for (unsigned i = 0; i < insn->operand_count; i++) {
    const struct desc_operand *operand = &insn->operands[i];
    if (operand->result > 0 && operand->result < DESC_MAX_RESULTS)
      fprintf(out, "; %s %u", operand->name, timing->result_latency[operand->result]);
    if (operand->read >= 0 && timing->read_advance[operand->read])
      fprintf(out, "; %s is read at cycle %d", operand->name, timing->read_advance[operand->read]);
  }
  if (insn->flags.kind != DESC_FLAGS_UNTOUCHED)
    fprintf(out, "; flags %u", timing->result_latency[DESC_MAX_RESULTS - 1]);
  fputc('\n', out);
}

static void print_timing(FILE *out, const struct desc_cpu *cpu, const struct desc_insn *insn) {
  const struct desc_timing *timing = insn->timing;
  fprintf(out, "on %s%s\n", cpu->name, timing->is_modelled ? "" : " (not in its model: defaults)");
  print_latencies(out, insn);
  print_heading(out, "micro-ops");
  fprintf(out, "%u%s%s\n", timing->micro_ops, timing->begins_group ? ", begins a group" : "",
          timing->ends_group ? ", ends a group" : "");
  for (unsigned i = 0; i < timing->usage_count; i++)
    print_usage(out, cpu, &timing->usages[i]);
}

static void print_text(FILE *out, const char *heading, const char *text) {
  print_heading(out, heading);
  fprintf(out, "%s\n", text);
}

void show_insn(FILE *out, const struct desc *desc, const struct desc_insn *insn) {
  fputs(insn->mnemonic, out);
  for (unsigned i = 0; i < insn->operand_count; i++)
    fprintf(out, "%c%s", i ? ',' : ' ', insn->operands[i].name);
  fprintf(out, "  (%s, record %s, %u bytes)\n", desc_isa(desc), insn->record, insn->bytes);
  for (unsigned i = 0; i < insn->operand_count; i++)
    print_operand(out, &insn->operands[i]);
  print_text(out, "facility", insn->facility ? insn->facility : "none stated");
  if (insn->record_form)
    print_text(out, "record form", insn->record_form->mnemonic);
  if (insn->plain_form)
    print_text(out, "plain form", insn->plain_form->mnemonic);
  print_effects(out, insn);
  for (const struct desc_meaning *meaning = insn->meaning; meaning; meaning = meaning->next)
    print_meaning(out, insn, meaning);
  if (desc_cpu(desc))
    print_timing(out, desc_cpu(desc), insn);
}

void show_match(FILE *out, const struct desc_match *match) {
  fputs(match->insn->mnemonic, out);
  for (unsigned i = 0; i < match->insn->operand_count; i++) {
    const struct desc_operand *operand = &match->insn->operands[i];
    if (match->known >> i & 1)
      fprintf(out, " %s=%" PRId64, operand->name, match->values[i]);
  }
  fputs(match->fits ? "\n" : ", which does not fit\n", out);
}

void show_footprint(FILE *out, struct desc_footprint footprint) {
  for (uint32_t rest = footprint.general; rest; rest &= rest - 1)
    fprintf(out, " r%u", trailing_zeros(rest));
  for (unsigned rest = footprint.flags; rest; rest &= rest - 1)
    fprintf(out, " flags%u", trailing_zeros(rest));
  fprintf(out, "%s%s%s%s", footprint.carry ? " carry" : "", footprint.count ? " count" : "",
          footprint.link ? " link" : "", footprint.memory ? " memory" : "");
}

static void print_pipeline(FILE *out, const struct desc_cpu *cpu) {
  fprintf(out, "%s: %s, issue width %u, load latency %u", cpu->name,
          cpu->in_order ? "in order" : "out of order", cpu->issue_width, cpu->load_latency);
  if (cpu->group_size)
    fprintf(out, ", groups of %u and %u branches", cpu->group_size, cpu->group_branches);
  fputc('\n', out);
  for (unsigned i = 0; i < cpu->unit_count; i++)
    fprintf(out, "  %2u x %s\n", cpu->units[i].count, cpu->units[i].name);
}

void show_summary(FILE *out, const struct desc *desc) {
  size_t meanings = 0;
  size_t modelled = 0;
  for (size_t i = 0; i < desc_insn_count(desc); i++) {
    meanings += desc_insn_at(desc, i)->meaning != NULL;
    modelled += desc_insn_at(desc, i)->timing->is_modelled;
  }
  fprintf(out, "%s: %zu instructions, %zu with a meaning, %zu with a timing\n", desc_isa(desc),
          desc_insn_count(desc), meanings, modelled);
  for (size_t i = 0; desc_file_at(desc, i); i++)
    fprintf(out, "  from %s\n", desc_file_at(desc, i));
  if (desc_cpu(desc))
    print_pipeline(out, desc_cpu(desc));
}
