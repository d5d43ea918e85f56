#include "desc/footprint.h"

#include <string.h>
#include <strings.h>

enum bank {
  BANK_GENERAL,
  BANK_BASE, /* General, but 0 stands for no register. */
  BANK_PAIR,
  BANK_FIELD,
  BANK_FIELD_BIT,
  BANK_FLOAT,
  BANK_VECTOR,
  BANK_OTHER,
};

static const struct {
  const char *name;
  enum bank bank;
} classes[] = {
    {"gprc", BANK_GENERAL},   {"g8rc", BANK_GENERAL},     {"ptr_rc_idx", BANK_GENERAL},
    {"sperc", BANK_GENERAL},  {"spe4rc", BANK_GENERAL},   {"GR32", BANK_GENERAL},
    {"GR64", BANK_GENERAL},   {"GRH32", BANK_GENERAL},    {"gprc_nor0", BANK_BASE},
    {"g8rc_nox0", BANK_BASE}, {"ptr_rc_nor0", BANK_BASE}, {"ADDR64", BANK_BASE},
    {"g8prc", BANK_PAIR},     {"GR128", BANK_PAIR},       {"crrc", BANK_FIELD},
    {"f4rc", BANK_FLOAT},     {"f8rc", BANK_FLOAT},       {"fpairrc", BANK_FLOAT},
    {"vrrc", BANK_VECTOR},    {"vsrc", BANK_VECTOR},      {"crbitrc", BANK_FIELD_BIT},
};

enum { ALL_FIELDS = 0xff, SPR_XER = 1, SPR_LR = 8, SPR_CTR = 9 };

/* The bits of a branch's BO operand that switch its two tests off. */
enum { BO_KEEPS_COUNT = 4, BO_IGNORES_CONDITION = 16 };

static enum bank bank_of(const struct desc_type *type) {
  for (size_t i = 0; i < sizeof classes / sizeof *classes; i++)
    if (type->kind == DESC_REGISTER && !strcasecmp(type->name, classes[i].name))
      return classes[i].bank;
  return BANK_OTHER;
}

/* An operand's value, or -1 if it is absent, a symbol, or not below `limit`. */
static int number_at(const struct desc_match *match, unsigned index, int limit) {
  const bool is_number = index < match->insn->operand_count && match->known >> index & 1;
  return is_number && match->values[index] >= 0 && match->values[index] < limit
             ? (int)match->values[index]
             : -1;
}

static int first_immediate(const struct desc_match *match, int limit) {
  unsigned index = 0;
  while (index < match->insn->operand_count &&
         match->insn->operands[index].type->kind != DESC_IMMEDIATE)
    index++;
  return number_at(match, index, limit);
}

static uint32_t one_or_all(int number) { return number < 0 ? UINT32_MAX : UINT32_C(1) << number; }

static uint32_t address_part(int number) {
  return number <= 0 ? 0 : one_or_all(number < 32 ? number : -1);
}

static void add_operand(struct desc_footprint *footprint, const struct desc_match *match,
                        unsigned index, bool writes) {
  const struct desc_type *type = match->insn->operands[index].type;
  const enum bank bank = bank_of(type);
  const int number = number_at(match, index, bank == BANK_FIELD ? 8 : 32);
  if (type->kind == DESC_ADDRESS)
    footprint->general |= address_part(match->base) | (writes ? 0 : address_part(match->index));
  else if (bank == BANK_GENERAL || (bank == BANK_BASE && number))
    footprint->general |= one_or_all(number);
  else if (bank == BANK_PAIR)
    footprint->general |= one_or_all(number) | one_or_all(number) << 1;
  else if (bank == BANK_FIELD)
    footprint->flags |= one_or_all(number);
  else if (bank == BANK_FIELD_BIT)
    footprint->flags |= one_or_all(number < 0 ? -1 : number / 4);
}

/* A record form sets CR1 if it is a floating-point one, and CR6 if a vector one. */
static unsigned unnamed_flags(const struct desc_insn *insn) {
  if (insn->mnemonic[strlen(insn->mnemonic) - 1] != '.')
    return 1;
  for (unsigned i = 0; i < insn->operand_count; i++) {
    const enum bank bank = bank_of(insn->operands[i].type);
    if (bank == BANK_FLOAT || bank == BANK_VECTOR)
      return 1U << (bank == BANK_FLOAT ? 1 : 6);
  }
  return 1;
}

/* z's ranges wrap from r15 to r0. POWER's have no second register, and end at r31. */
static uint32_t register_range(const struct desc_match *match) {
  const bool has_last =
      match->insn->operand_count > 1 && bank_of(match->insn->operands[1].type) == BANK_GENERAL;
  const int count = has_last ? 16 : 32;
  const int first = number_at(match, 0, count);
  const int last = has_last ? number_at(match, 1, count) : count - 1;
  if (first < 0 || last < 0)
    return UINT32_MAX;
  uint32_t range = one_or_all(last);
  for (int number = first; number != last; number = (number + 1) % count)
    range |= one_or_all(number);
  return range;
}

/* The mask's most significant bit selects CR0. */
static unsigned masked_fields(const struct desc_match *match) {
  const int mask = first_immediate(match, ALL_FIELDS + 1);
  unsigned fields = 0;
  for (unsigned field = 0; field < 8; field++)
    fields |= (mask < 0 || mask & 0x80 >> field) << field;
  return fields;
}

static void add_special(struct desc_footprint *footprint, int number) {
  footprint->carry |= number < 0 || number == SPR_XER;
  footprint->link |= number < 0 || number == SPR_LR;
  footprint->count |= number < 0 || number == SPR_CTR;
}

static void add_branch_options(struct desc_footprint *footprint, int options) {
  footprint->count |= options < 0 || !(options & BO_KEEPS_COUNT);
  if (options >= 0 && options & BO_IGNORES_CONDITION)
    footprint->flags = 0;
}

static void add_implicit(struct desc_footprint *footprint, const struct desc_match *match,
                         unsigned places) {
  footprint->general |= places & (DESC_PLACE_R0 | DESC_PLACE_R1 | DESC_PLACE_R2);
  footprint->count |= (places & DESC_PLACE_CTR) != 0;
  footprint->link |= (places & DESC_PLACE_LR) != 0;
  if (places & DESC_PLACE_CR1)
    footprint->flags |= 1U << 1;
  if (places & DESC_PLACE_CR)
    footprint->flags = ALL_FIELDS;
  if (places & DESC_PLACE_MASKED_CR)
    footprint->flags |= masked_fields(match);
  if (places & DESC_PLACE_RANGE)
    footprint->general |= register_range(match);
  if (places & DESC_PLACE_ODD_PARTNER) {
    const int second = number_at(match, 1, 16);
    footprint->general |= one_or_all(second < 0 ? -1 : second | 1);
  }
  if (places & DESC_PLACE_FIRST)
    footprint->general |= one_or_all(number_at(match, 0, 32));
  if (places & DESC_PLACE_BASE)
    footprint->general |= address_part(match->base);
  if (places & DESC_PLACE_SPR)
    add_special(footprint, first_immediate(match, 1024));
  if (places & DESC_PLACE_BO)
    add_branch_options(footprint, first_immediate(match, 32));
  if (places & DESC_PLACE_ANY)
    *footprint = (struct desc_footprint){UINT32_MAX, ALL_FIELDS, true, true, true, true};
}

struct desc_footprint desc_writes(const struct desc_match *match) {
  const struct desc_insn *insn = match->insn;
  struct desc_footprint footprint = {.carry = insn->properties & DESC_SETS_CARRY,
                                     .memory = insn->properties & DESC_STORES};
  for (unsigned i = 0; i < insn->operand_count; i++)
    if (insn->operands[i].result >= 0)
      add_operand(&footprint, match, i, true);
  add_implicit(&footprint, match, insn->implicit_writes);
  if (insn->flags.kind != DESC_FLAGS_UNTOUCHED && !footprint.flags)
    footprint.flags = unnamed_flags(insn);
  return footprint;
}

struct desc_footprint desc_reads(const struct desc_match *match) {
  const struct desc_insn *insn = match->insn;
  struct desc_footprint footprint = {.flags = (insn->properties & DESC_READS_FLAGS) != 0,
                                     .carry = insn->properties & DESC_READS_CARRY,
                                     .memory = insn->properties & DESC_LOADS};
  for (unsigned i = 0; i < insn->operand_count; i++)
    if (insn->operands[i].read >= 0)
      add_operand(&footprint, match, i, false);
  add_implicit(&footprint, match, insn->implicit_reads);
  return footprint;
}
