/* Assembly says less than RTL does. So this goes by the registers that the operands name, renames
 * none, and lets nothing that touches memory pass a store. */
#include "tool/show-block.h"

#include "passes/schedule/schedule.h"
#include "support/bits.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The scheduler's numbers for registers. The flags are the first condition field. */
enum { GENERAL = 0, FLOATING = 32, VECTOR = 64, CONDITION = 96, CARRY = 104, OTHER = 105 };

static const struct bank {
  const char *type_prefix;
  unsigned first, count;
  unsigned numbers_each; /* Operands that count bits have several numbers for one register. */
} banks[] = {
    {"crbit", CONDITION, 8, 4}, {"cr", CONDITION, 8, 1}, {"g", GENERAL, 32, 1},
    {"addr", GENERAL, 32, 1},   {"ptr", GENERAL, 32, 1}, {"vrrc", VECTOR, 32, 1},
    {"vfrc", VECTOR, 32, 1},    {"f", FLOATING, 32, 1},  {"v", FLOATING, 64, 1},
};

struct listing {
  const struct desc *desc;
  struct arena *arena;
  struct sched_op ops[SCHED_MAX_BODY];
  struct sched_access *accesses[SCHED_MAX_BODY];
  unsigned count;
  const char *label; /* That the block starts with, or null. */
  unsigned blocks_shown;
};

static unsigned register_of(const struct desc_type *type, int64_t number) {
  for (const struct bank *bank = banks; bank < banks + COUNT_OF(banks); bank++)
    if (strncasecmp(type->name, bank->type_prefix, strlen(bank->type_prefix)) == 0)
      return bank->first + (uint64_t)number / bank->numbers_each % bank->count;
  return OTHER;
}

static void add_access(struct listing *listing, unsigned reg, int operand, bool is_write) {
  struct sched_op *op = &listing->ops[listing->count];
  ARENA_APPEND(listing->arena, listing->accesses[listing->count], op->access_count) =
      (struct sched_access){.reg = (uint16_t)reg, .operand = (int8_t)operand, .is_write = is_write};
  op->accesses = listing->accesses[listing->count];
}

static void add_accesses(struct listing *listing, const struct desc_match *match, bool writes) {
  const struct desc_insn *insn = match->insn;
  bool names_condition = false;
  for (unsigned i = 0; i < insn->operand_count; i++) {
    const struct desc_operand *operand = &insn->operands[i];
    const int index = writes ? operand->result : operand->read;
    if (index >= 0 && operand->type->kind == DESC_REGISTER) {
      const unsigned reg = register_of(operand->type, match->values[i]);
      names_condition |= reg >= CONDITION && reg < CARRY;
      add_access(listing, reg, index, writes);
    }
    if (index >= 0 && operand->type->kind == DESC_ADDRESS && match->base > 0)
      add_access(listing, GENERAL + match->base % 32, index, writes);
    if (!writes && operand->type->kind == DESC_ADDRESS && match->index > 0)
      add_access(listing, GENERAL + match->index % 32, index, false);
  }
  const int implied = writes ? DESC_MAX_RESULTS - 1 : -1;
  if (!names_condition &&
      (writes ? insn->flags.kind != DESC_FLAGS_UNTOUCHED : insn->properties & DESC_READS_FLAGS))
    add_access(listing, CONDITION, implied, writes);
  if (insn->properties & (writes ? DESC_SETS_CARRY : DESC_READS_CARRY))
    add_access(listing, CARRY, implied, writes);
}

/* An instruction with a group to itself, or with no result that we can see, does more than its
 * operands say. */
static bool is_barrier(const struct sched_op *op) {
  const bool has_result = op->access_count && op->accesses[op->access_count - 1].is_write;
  return op->branches || !(has_result || op->stores) ||
         (op->timing->begins_group && op->timing->ends_group);
}

static void add_op(struct listing *listing, const struct desc_match *match, const char *text) {
  const unsigned properties = match->insn->properties;
  struct sched_op *op = &listing->ops[listing->count];
  *op = (struct sched_op){.timing = match->insn->timing,
                          .text = text,
                          .loads = properties & DESC_LOADS,
                          .stores = properties & DESC_STORES,
                          .branches = properties & (DESC_BRANCHES | DESC_CALLS)};
  listing->accesses[listing->count] = NULL;
  add_accesses(listing, match, false);
  add_accesses(listing, match, true);
  for (unsigned i = 0; i < listing->count; i++) {
    const struct sched_op *earlier = &listing->ops[i];
    if (is_barrier(op) || is_barrier(earlier) || (op->stores && earlier->loads) ||
        (earlier->stores && (op->loads || op->stores)))
      op->after |= single_bit(i);
  }
  listing->count++;
}

static void mark_dead_writes(struct listing *listing) {
  bool is_overwritten[OTHER + 1] = {0};
  for (unsigned op = listing->count; op-- > 0;)
    for (unsigned i = listing->ops[op].access_count; i-- > 0;) {
      struct sched_access *access = &listing->accesses[op][i];
      access->is_dead = access->is_write && access->reg != OTHER && is_overwritten[access->reg];
      is_overwritten[access->reg] = access->is_write;
    }
}

static bool ends_with_label(const char *text, const char *label) {
  const char *operand = text + strlen(text);
  while (operand > text && !strchr(" ,", operand[-1]))
    operand--;
  return label && strcmp(operand, label) == 0;
}

static void end_block(struct listing *listing) {
  if (!listing->count)
    return;
  mark_dead_writes(listing);
  const struct sched_op *last = &listing->ops[listing->count - 1];
  struct sched_region region = {.cpu = desc_cpu(listing->desc),
                                .ops = listing->ops,
                                .body_count = listing->count,
                                .is_hot = true};
  if (last->branches && ends_with_label(last->text, listing->label))
    sched_make_loop(&region);
  struct schedule schedule;
  schedule_region(&region, &schedule);
  fputs(listing->blocks_shown++ ? "\n" : "", stdout);
  timeline_print(stdout, &region, &schedule);
  listing->count = 0;
  listing->label = NULL;
}

/* Without its comment and outer blanks, and with spaces for tabs. */
static char *cleaned(struct arena *arena, const char *line) {
  line += strspn(line, " \t");
  size_t length = strcspn(line, "#\r\n");
  while (length && strchr(" \t", line[length - 1]))
    length--;
  char *text = arena_string(arena, line, length);
  for (char *tab = text; (tab = strchr(tab, '\t'));)
    *tab = ' ';
  return text;
}

/* False if the line should be an instruction, and is none. */
static bool read_line(struct listing *listing, const char *line) {
  char *text = cleaned(listing->arena, line);
  const size_t word = strcspn(text, " :");
  if (text[word] == ':') {
    end_block(listing);
    listing->label = arena_string(listing->arena, text, word);
    text = cleaned(listing->arena, text + word + 1);
  }
  if (!*text || *text == '.')
    return true;
  const struct desc_match match = desc_identify(listing->desc, text);
  if (!match.insn)
    return false;
  add_op(listing, &match, text);
  if (listing->ops[listing->count - 1].branches || listing->count == SCHED_MAX_BODY)
    end_block(listing);
  return true;
}

static bool read_lines(struct listing *listing, FILE *file, const char *path) {
  static const char byte_order_mark[] = "\xEF\xBB\xBF";
  char *line = NULL;
  size_t capacity = 0;
  bool is_good = true;
  for (unsigned number = 1; is_good && getline(&line, &capacity, file) >= 0; number++) {
    const char *text = number == 1 ? line + strspn(line, byte_order_mark) : line;
    is_good = read_line(listing, text);
    if (!is_good)
      fprintf(stderr, "isaopt: %s:%u: '%.80s' is not an instruction of %s\n", path, number,
              cleaned(listing->arena, text), desc_isa(listing->desc));
  }
  free(line);
  return is_good;
}

bool show_blocks(const struct desc *desc, const char *path) {
  FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "r");
  struct listing listing = {.desc = desc, .arena = arena_create()};
  bool is_good = file && read_lines(&listing, file, path);
  if (!file || ferror(file)) {
    fprintf(stderr, "isaopt: %s: %s\n", path, strerror(errno));
    is_good = false;
  }
  if (is_good)
    end_block(&listing);
  if (file && file != stdin)
    fclose(file);
  arena_destroy(listing.arena);
  return is_good;
}
