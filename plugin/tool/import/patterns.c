/* Meanings from the records' selection patterns, where a pattern tells the whole register. */
#include "support/bits.h"
#include "tool/import/importer.h"

#include <stdlib.h>
#include <string.h>

struct operation {
  const char *node, *ours, *flags;
};

static const struct operation binary_operations[] = {
    {"add", "add", NULL},
    {"addc", "add", NULL},
    {"z_sadd", "add", "result-overflow"},
    {"z_uadd", "add", "logical-add"},
    {"sub", "subtract", NULL},
    {"subc", "subtract", NULL},
    {"z_ssub", "subtract", "result-overflow"},
    {"z_usub", "subtract", "logical-subtract"},
    {"and", "and", NULL},
    {"or", "or", NULL},
    {"xor", "xor", NULL},
    {"andc", "and-not", NULL},
    {"orc", "or-not", NULL},
    {"nand", "nand", NULL},
    {"nor", "nor", NULL},
    {"nxor", "xnor", NULL},
    {"z_scmp", "compare", "compare-signed"},
    {"z_ucmp", "compare", "compare-unsigned"},
};

/* A node of one operand. A width of 0 is that of the operand, or for a load of the result. */
struct conversion {
  const char *node, *ours;
  char sign;
  bool is_load;
  unsigned bits;
};

static const struct conversion conversions[] = {
    {"sext8", "extend", 's', false, 8},
    {"zext8", "extend", 'u', false, 8},
    {"sext16", "extend", 's', false, 16},
    {"zext16", "extend", 'u', false, 16},
    {"sext32", "extend", 's', false, 32},
    {"zext32", "extend", 'u', false, 32},
    {"sext", "extend", 's', false, 0},
    {"zext", "extend", 'u', false, 0},
    {"sext_inreg", "extend", 's', false, 0},
    {"trunc", "copy", 'u', false, 32},
    {"sextloadi8", "extend", 's', true, 8},
    {"zextloadi8", "extend", 'u', true, 8},
    {"sextloadi16", "extend", 's', true, 16},
    {"zextloadi16", "extend", 'u', true, 16},
    {"sextloadi32", "extend", 's', true, 32},
    {"zextloadi32", "extend", 'u', true, 32},
    {"load", "copy", 'u', true, 0},
    {"fp_to_sint", "truncate", 's', false, 0},
    {"fp_to_uint", "truncate", 'u', false, 0},
    {"sint_to_fp", "convert", 's', false, 0},
    {"uint_to_fp", "convert", 'u', false, 0},
    {"fpround", "resize", 'u', false, 0},
    {"fpextend", "resize", 'u', false, 0},
    {"bitconvert", "reinterpret", 'u', false, 0},
};

struct pattern {
  const struct importer *importer;
  const struct import_insn *insn;
  const json_t *value;
  const struct import_operand *destination; /* Null for a compare. */
  unsigned width;                           /* Of the register. */
  unsigned value_bits;                      /* Of the value, which on POWER may be a word. */
};

static const struct import_operand *operand_labelled(const struct import_insn *insn,
                                                     const char *label) {
  for (unsigned i = 0; *label && i < insn->operand_count; i++)
    if (same_text(insn->operands[i].label, label) || same_text(insn->operands[i].tied, label))
      return &insn->operands[i];
  return NULL;
}

static const struct conversion *find_conversion(const char *node) {
  static const char *const prefixes[] = {"aligned_", "z_a", "z_"};
  for (size_t i = 0; i < COUNT_OF(prefixes); i++)
    node += starts_with(node, prefixes[i]) ? strlen(prefixes[i]) : 0;
  for (size_t i = 0; i < COUNT_OF(conversions); i++)
    if (same_text(node, conversions[i].node))
      return &conversions[i];
  return NULL;
}

static const struct operation *find_operation(const json_t *value) {
  for (size_t i = 0; dag_size(value) == 2 && i < COUNT_OF(binary_operations); i++)
    if (same_text(name_at(value), binary_operations[i].node))
      return &binary_operations[i];
  return NULL;
}

/* Immediates that stand for a shifted field, like z's imm64lh16, have their shift only in C++. */
static bool is_plain_immediate(const char *leaf) {
  static const char *const marks[] = {"sx", "zx", "SExt16", "ZExt16", "simm32", "uimm32"};
  for (size_t i = 0; i < COUNT_OF(marks); i++)
    if (strstr(leaf, marks[i]))
      return true;
  return false;
}

static const char *leaf_term(const struct pattern *pattern, const json_t *dag, size_t index) {
  const struct import_operand *operand = operand_labelled(pattern->insn, dag_label(dag, index));
  if (!operand)
    return NULL;
  const bool is_plain = operand->is_register ? register_bits(operand) == pattern->width
                                             : is_plain_immediate(name_at(dag_value(dag, index)));
  return is_plain ? operand->name : NULL;
}

static const char *converted_term(const struct pattern *pattern, const json_t *node) {
  const struct conversion *conversion = find_conversion(name_at(node));
  const struct import_operand *source = operand_labelled(pattern->insn, dag_label(node, 0));
  if (!conversion || !source || (!conversion->is_load && !register_bits(source)))
    return NULL;
  unsigned bits = conversion->bits;
  if (dag_size(node) == 2 && *name_at(dag_value(node, 1)) == 'i')
    bits = strtoul(name_at(dag_value(node, 1)) + 1, NULL, 10);
  if (!bits)
    bits = conversion->is_load ? pattern->value_bits : register_bits(source);
  return format_text(pattern->importer, "%s:%c%u", conversion->is_load ? "memory" : source->name,
                     conversion->sign, bits);
}

static const char *term(const struct pattern *pattern, size_t index) {
  const json_t *node = dag_value(pattern->value, index);
  return dag_size(node) ? converted_term(pattern, node) : leaf_term(pattern, pattern->value, index);
}

static bool open_pattern(const struct importer *importer, const struct import_insn *insn,
                         struct pattern *pattern) {
  const json_t *list = json_object_get(insn->record, "Pattern");
  const json_t *set = json_array_get(list, 0);
  if (json_array_size(list) != 1 || !same_text(name_at(set), "set") || dag_size(set) != 2 ||
      !insn->operand_count)
    return false;
  *pattern = (struct pattern){
      importer, insn, dag_value(set, 1), operand_labelled(insn, dag_label(set, 0)), 0, 0};
  const struct import_operand *first = pattern->destination ? pattern->destination : insn->operands;
  pattern->width = register_bits(first);
  if (!pattern->destination && !first->is_register) /* Memory against an immediate. */
    pattern->width = starts_with(record_name(insn->operands[1].kind), "imm64") ? 64 : 32;
  pattern->value_bits = same_text(name_at(dag_value(set, 0)), "i32") ? 32 : pattern->width;
  return pattern->width != 0;
}

static const char *statement(const struct pattern *pattern, const char *operation,
                             const char *sources) {
  const struct importer *importer = pattern->importer;
  const char *text = format_text(importer, "meaning %s", operation);
  if (pattern->width != 64)
    text = format_text(importer, "%s width=%u", text, pattern->width);
  if (pattern->destination)
    text = format_text(importer, "%s to=%s", text, pattern->destination->name);
  if (pattern->destination && pattern->width == 32 && importer->target->words_keep_upper_half)
    text = format_text(importer, "%s written=0xffffffff", text);
  return format_text(importer, "%s %s", text, sources);
}

static const char *unary_meaning(const struct pattern *pattern) {
  const struct conversion *conversion = find_conversion(name_at(pattern->value));
  if (!conversion || !pattern->destination)
    return NULL;
  const char *operation = conversion->ours;
  const char *source = converted_term(pattern, pattern->value);
  if (same_text(operation, "reinterpret") && !source) { /* How z's records load an immediate. */
    operation = "copy";
    source = leaf_term(pattern, pattern->value, 0);
  }
  if (conversion->is_load && pattern->value_bits < pattern->width)
    operation = "extend";
  return source ? statement(pattern, operation, format_text(pattern->importer, "a=%s", source))
                : NULL;
}

const char *pattern_meaning(const struct importer *importer, const struct import_insn *insn) {
  struct pattern pattern;
  if (!open_pattern(importer, insn, &pattern))
    return NULL;
  const struct operation *operation = find_operation(pattern.value);
  if (!operation)
    return unary_meaning(&pattern);
  const char *a = term(&pattern, 0);
  const char *b = term(&pattern, 1);
  if (!a || !b || same_text(operation->ours, "compare") == (pattern.destination != NULL))
    return NULL;
  return statement(&pattern, operation->ours, format_text(importer, "a=%s b=%s", a, b));
}

const char *pattern_flags(const struct importer *importer, const struct import_insn *insn) {
  struct pattern pattern;
  if (!open_pattern(importer, insn, &pattern) || !pattern_meaning(importer, insn))
    return NULL;
  const struct operation *operation = find_operation(pattern.value);
  return operation && operation->flags
             ? format_text(importer, "%s:%u", operation->flags, pattern.width)
             : NULL;
}
