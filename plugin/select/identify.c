/* Prints an insn, and finds each line's record. */
#include "select/assembly.h"

#include "desc/footprint.h"
#include "support/bits.h"

#include <string.h>

const char *next_instruction(const char *text) {
  for (;;) {
    text += strspn(text, " \t\n;");
    const size_t word = strcspn(text, " \t\n;:");
    if (text[word] == ':')
      text += word + 1;
    else if (*text == '#' || strncmp(text, ".reloc", strlen(".reloc")) == 0)
      text += strcspn(text, "\n");
    else
      return text;
  }
}

static bool match_lines(struct identity *found, const struct desc *desc, struct host *host,
                        const struct insn *insn) {
  struct assembly *assembly = &found->assembly;
  found->text = host->print(host, insn, &found->printing);
  assembly->count = 0;
  assembly->fits = true;
  if (!found->text || strcmp(found->text, "#") == 0)
    return false;
  for (const char *line = next_instruction(found->text); *line;
       line = next_instruction(line + strcspn(line, "\n;"))) {
    const struct desc_match match = desc_identify(desc, line);
    /* Nothing says what a routine that is called in passing does. */
    if (!match.insn || assembly->count == ASSEMBLY_LIMIT ||
        (match.insn->properties & DESC_CALLS && !insn->is_call))
      return false;
    assembly->fits &= match.fits;
    found->lines[assembly->count] = line;
    found->matches[assembly->count] = match;
    assembly->records[assembly->count++] = match.insn;
  }
  return true;
}

static reg_id general_result(const struct graph *graph, const struct insn *insn) {
  for (unsigned i = 0; i < insn->write_count; i++)
    if (graph->registers[insn->writes[i]].kind == REGISTER_GENERAL)
      return insn->writes[i];
  return NO_REGISTER;
}

/* What the allocator can make of it: the result in an input's register, or else an address that is
 * computed beforehand, for one more instruction. */
static bool match_as_allocated(struct identity *found, const struct desc *desc,
                               const struct graph *graph, struct host *host,
                               const struct insn *insn) {
  struct printing *printing = &found->printing;
  printing->result = general_result(graph, insn);
  for (unsigned i = 0; i < insn->read_count && printing->result != NO_REGISTER; i++) {
    printing->tied = insn->reads[i];
    const struct register_info *info = &graph->registers[printing->tied];
    if (printing->tied != printing->result && (info->kind == REGISTER_GENERAL || info->is_pair) &&
        match_lines(found, desc, host, insn)) {
      found->assembly.tied = (int)i;
      return true;
    }
  }
  *printing = (struct printing){NO_REGISTER, NO_REGISTER, .plain_addresses = true};
  found->assembly.cost = (struct cost){1, 1, 1, 4};
  return insn->access_count && match_lines(found, desc, host, insn);
}

static int8_t timing_operand(const struct desc_match *match, const struct insn *insn,
                             const struct register_info *info, int number, bool is_write) {
  if (info->kind == REGISTER_FLAGS)
    return is_write ? DESC_MAX_RESULTS - 1 : -1;
  /* Other banks have the same numbers as the registers of an address. */
  const bool may_address = info->kind != REGISTER_OTHER && insn->access_count + !is_write;
  int8_t found = -1;
  for (unsigned i = 0; i < match->insn->operand_count; i++) {
    const struct desc_operand *operand = &match->insn->operands[i];
    const int8_t index = is_write ? operand->result : operand->read;
    if (index >= 0 && operand->type->kind == DESC_ADDRESS && may_address &&
        (match->base == number || match->index == number))
      return index;
    if (operand->type->kind == DESC_REGISTER && match->values[i] == number && found < 0)
      found = index;
  }
  return found;
}

static void find_operands(struct identity *found, const struct graph *graph,
                          const struct insn *insn) {
  struct assembly *assembly = &found->assembly;
  for (unsigned i = 0; i < insn->read_count && i < PRINTED_REGISTERS; i++)
    assembly->read_operands[i] = timing_operand(
        found->matches, insn, &graph->registers[insn->reads[i]], found->printing.reads[i], false);
  for (unsigned i = 0; i < insn->write_count && i < PRINTED_REGISTERS; i++)
    assembly->write_operands[i] =
        timing_operand(&found->matches[assembly->count - 1], insn,
                       &graph->registers[insn->writes[i]], found->printing.writes[i], true);
}

/* Takes out of the footprint a register that the insn declares; says whether it was in. */
static bool take_register(struct desc_footprint *footprint, enum register_bank bank, int number) {
  const struct desc_footprint before = *footprint;
  const uint32_t bit = UINT32_C(1) << (number > 0 ? number & 31 : 0);
  footprint->general &= bank == BANK_GENERAL ? ~bit : UINT32_MAX;
  footprint->flags &= bank == BANK_FLAGS ? ~bit : UINT8_MAX;
  footprint->carry &= bank != BANK_CARRY;
  footprint->count &= bank != BANK_COUNT;
  footprint->link &= bank != BANK_LINK;
  return before.general != footprint->general || before.flags != footprint->flags ||
         before.carry != footprint->carry || before.count != footprint->count ||
         before.link != footprint->link;
}

/* As z tests a register: by loading it with itself. */
static bool copies_to_itself(const struct desc_match *match) {
  const struct desc_meaning *meaning = match->insn->meaning;
  return meaning && meaning->operation == DESC_OP_COPY && meaning->a.operand >= 0 &&
         match->insn->operands[meaning->a.operand].type->kind == DESC_REGISTER &&
         match->values[meaning->a.operand] == match->values[meaning->destination] &&
         meaning->written == low_mask(meaning->width);
}

static uint64_t hidden_writes(const struct identity *found, const struct graph *graph,
                              const struct insn *insn, const struct desc_match *match) {
  struct desc_footprint footprint = desc_writes(match);
  footprint.general = copies_to_itself(match) ? 0 : footprint.general;
  for (unsigned i = 0; i < insn->write_count && i < PRINTED_REGISTERS; i++)
    take_register(&footprint, graph->registers[insn->writes[i]].bank, found->printing.writes[i]);
  if (!footprint.general && !footprint.flags && !footprint.carry && !footprint.count &&
      !footprint.link)
    return 0;
  uint64_t hidden = 0;
  for (reg_id reg = 0; reg < HARD_REGISTER_LIMIT; reg++) {
    const struct register_info *info = &graph->registers[reg];
    if (take_register(&footprint, info->bank, info->number) && info->kind != REGISTER_FIXED)
      hidden |= single_bit(reg);
  }
  return hidden & ~insn_hard_writes(insn);
}

static bool has_truth_value(const struct expr *expr) {
  for (unsigned i = expr->code == EXPR_IF_THEN_ELSE; i < expr->operand_count; i++)
    if (has_truth_value(expr->operand[i]))
      return true;
  return expr_is_condition(expr->code);
}

/* Neither machine gives a truth value, or stores what no register holds, in an instruction that is
 * not described. */
static struct cost least_cost(const struct identity *found, const struct graph *graph,
                              const struct insn *insn) {
  /* A compare that takes no registers makes the allocator spill its operand. */
  if (graph->stage == STAGE_EARLY && !found->text && !insn->access_count &&
      insn->operators == single_bit(EXPR_COMPARE))
    return (struct cost){2, 2, 5, 8};
  const struct effect *effect = insn->effects;
  const bool splits = insn->effect_count &&
                      (effect->kind == EFFECT_SET
                           ? found->text && *found->text == '#' && has_truth_value(effect->value)
                           : effect->kind == EFFECT_STORE && effect->value->code != EXPR_REG);
  const unsigned count = found->printing.split_bytes > 8 ? found->printing.split_bytes / 4 : 2;
  return splits ? (struct cost){count, count, count, 4 * count} : (struct cost){1, 1, 1, 2};
}

void identify(struct identity *found, const struct desc *desc, const struct graph *graph,
              struct host *host, const struct insn *insn) {
  struct assembly *assembly = &found->assembly;
  *assembly = (struct assembly){.tied = -1};
  memset(assembly->read_operands, -1, sizeof assembly->read_operands);
  memset(assembly->write_operands, -1, sizeof assembly->write_operands);
  found->printing = (struct printing){NO_REGISTER, NO_REGISTER, .plain_addresses = false};
  found->hidden_writes = 0;
  assembly->is_known = match_lines(found, desc, host, insn) ||
                       (graph->stage == STAGE_EARLY && !(found->text && *found->text == '#') &&
                        match_as_allocated(found, desc, graph, host, insn));
  if (!assembly->is_known) {
    assembly->fits = false;
    assembly->count = 0;
    assembly->cost = least_cost(found, graph, insn);
    found->hidden_writes = graph->scratch_registers;
  }
  for (unsigned i = 0; i < assembly->count; i++) {
    const struct desc_insn *record = assembly->records[i];
    assembly->cost.instructions++;
    assembly->cost.slots += record->timing->micro_ops ? record->timing->micro_ops : 1;
    assembly->cost.latency += record->timing->latency;
    assembly->cost.bytes += record->bytes;
    if (graph->stage == STAGE_LATE)
      found->hidden_writes |= hidden_writes(found, graph, insn, &found->matches[i]);
  }
  if (found->hidden_writes && insn->block && host->dump && graph->stage == STAGE_LATE)
    (void)fprintf(host->dump, "insn %u may write more than it says: %s\n", insn->id,
                  found->text ? found->text : "");
  if (assembly->count)
    find_operands(found, graph, insn);
}
