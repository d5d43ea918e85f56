/* The table of names, and the questions that a loaded description answers. */
#include "desc/store.h"

#include "desc/line.h"
#include "support/arena.h"

#include <string.h>

enum { DEFAULT_LOAD_LATENCY = 4 };

static size_t bucket_of(const char *name, size_t length) {
  uint32_t hash = 2166136261U; /* FNV-1a */
  for (size_t i = 0; i < length; i++)
    hash = (hash ^ (unsigned char)lower_case(name[i])) * 16777619U;
  return (hash ^ hash >> 16) % TABLE_BUCKETS;
}

struct symbol *desc_symbol(const struct desc *desc, const char *name, size_t length) {
  struct symbol *symbol = desc->table[bucket_of(name, length)];
  while (symbol && !same_letters(symbol->name, name, length))
    symbol = symbol->next;
  return symbol;
}

struct symbol *desc_intern(struct desc *desc, const char *name) {
  const size_t length = strlen(name);
  struct symbol *symbol = desc_symbol(desc, name, length);
  if (symbol)
    return symbol;
  struct symbol **bucket = &desc->table[bucket_of(name, length)];
  symbol = arena_alloc(desc->arena, sizeof *symbol + length + 1);
  char *lowered = (char *)(symbol + 1);
  for (size_t i = 0; i < length; i++)
    lowered[i] = lower_case(name[i]);
  symbol->name = lowered;
  symbol->next = *bucket;
  desc->symbol_count++;
  return *bucket = symbol;
}

static void pair_with_plain_form(const struct desc *desc, struct desc_insn *record) {
  const size_t length = strlen(record->mnemonic);
  if (record->mnemonic[length - 1] != '.')
    return;
  const struct symbol *symbol = desc_symbol(desc, record->mnemonic, length - 1);
  for (const struct form *form = symbol ? symbol->forms : NULL; form; form = form->next) {
    if (form->arguments || form->target->is_removed || form->operand_count != record->operand_count)
      continue;
    struct desc_insn *plain = &form->target->insn;
    plain->record_form = record;
    record->plain_form = plain;
    return;
  }
}

static void set_latency(struct desc_timing *timing, unsigned latency) {
  timing->latency = latency;
  for (unsigned i = 0; i < DESC_MAX_RESULTS; i++)
    timing->result_latency[i] = latency;
}

void desc_finish(struct desc *desc) {
  size_t kept = 0;
  for (size_t i = 0; i < desc->insn_count; i++) {
    if (desc->insns[i]->is_removed)
      continue;
    pair_with_plain_form(desc, &desc->insns[i]->insn);
    desc->insns[kept++] = desc->insns[i];
  }
  desc->insn_count = kept;
  if (desc->cpu.load_latency)
    set_latency(&desc->load_timing, desc->cpu.load_latency);
}

struct desc *desc_create(void) {
  struct arena *arena = arena_create();
  struct desc *desc = ARENA_NEW(arena, struct desc, 1);
  desc->arena = arena;
  desc->nothing.insn.mnemonic = "(removed)";
  desc->cpu.units = desc->units;
  desc->cpu.issue_width = 1;
  desc->plain_timing.micro_ops = desc->load_timing.micro_ops = 1;
  set_latency(&desc->plain_timing, 1);
  set_latency(&desc->load_timing, DEFAULT_LOAD_LATENCY);
  return desc;
}

void desc_free(struct desc *desc) {
  if (desc)
    arena_destroy(desc->arena);
}

const char *desc_isa(const struct desc *desc) { return desc->isa; }

const char *desc_file_at(const struct desc *desc, size_t index) {
  return index < desc->file_count ? desc->files[index] : NULL;
}

const struct desc_cpu *desc_cpu(const struct desc *desc) {
  return desc->cpu.name ? &desc->cpu : NULL;
}

size_t desc_insn_count(const struct desc *desc) { return desc->insn_count; }

const struct desc_insn *desc_insn_at(const struct desc *desc, size_t index) {
  return &desc->insns[index]->insn;
}

const struct desc_insn *desc_find(const struct desc *desc, const char *mnemonic) {
  const struct symbol *symbol = desc_symbol(desc, mnemonic, strlen(mnemonic));
  for (const struct form *form = symbol ? symbol->forms : NULL; form; form = form->next)
    if (!form->target->is_removed)
      return &form->target->insn;
  return NULL;
}

bool desc_fuses(const struct desc *desc, const struct desc_insn *first,
                const struct desc_insn *second) {
  return desc->fusion_count && first && second &&
         (((const struct stored_insn *)first)->fuses_first &
          ((const struct stored_insn *)second)->fuses_second);
}
