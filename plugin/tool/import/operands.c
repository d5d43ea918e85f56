/* An instruction's operands, in the order of its assembly string. */
#include "desc/line.h"
#include "support/arena.h"
#include "support/bits.h"
#include "tool/import/importer.h"

#include <stdlib.h>

struct spelling {
  const char *llvm, *ours;
};

/* Ranges that LLVM keeps in C++, by the name of the operand's record. */
static const struct spelling named_ranges[] = {
    {"s17imm", "-32768..65535"},
    {"s17imm64", "-32768..65535"},
    {"immZero", "0..0"},
    {"crbitm", "u8"},
    {"atimm", "u2"},
    {"i1imm", "u1"},
    {"i32imm", "-2147483648..4294967295"},
    {"tlscall", "label:s24*4"},
    {"dispRI", "s16"},
    {"dispRIX", "s14*4"},
    {"dispRIX16", "s12*16"},
    {"dispRI34", "s34"},
    {"dispRI34_pcrel", "s34"},
    {"dispRIHash", "-64..-1*8"},
    {"dispSPE8", "u5*8"},
    {"dispSPE4", "u5*4"},
    {"dispSPE2", "u5*2"},
    {"disp12imm32", "u12"},
    {"disp12imm64", "u12"},
    {"disp20imm32", "s20"},
    {"disp20imm64", "s20"},
};

/* By the start of the decoder's name. */
static const struct spelling label_ranges[] = {
    {"decodeDirectBr", "label:s24*4"}, {"decodeCondBr", "label:s14*4"},
    {"decodePC12", "label:s12*2"},     {"decodePC16", "label:s16*2"},
    {"decodePC24", "label:s24*2"},     {"decodePC32", "label:s32*2"},
};

/* Takes the first of each {gnu|hlasm} choice, and the braces off ${name}. */
static char *choose_dialect(const struct importer *importer, const char *text) {
  char *chosen = arena_string(importer->arena, text, strlen(text));
  char *out = chosen;
  for (bool is_skipped = false; *text; text++) {
    if (*text == '|' || *text == '}')
      is_skipped = *text == '|';
    else if (*text != '{' && !is_skipped)
      *out++ = *text;
  }
  *out = '\0';
  return chosen;
}

bool parse_syntax(const struct importer *importer, const char *text, struct syntax *syntax) {
  static const char separators[] = " \t,";
  char *rest = NULL;
  *syntax =
      (struct syntax){.mnemonic = strtok_r(choose_dialect(importer, text), separators, &rest)};
  for (const char *word = NULL; syntax->mnemonic && (word = strtok_r(NULL, separators, &rest));) {
    if (syntax->count == DESC_MAX_OPERANDS)
      return false;
    syntax->operands[syntax->count++] = word;
  }
  return syntax->mnemonic != NULL;
}

static bool is_register(const json_t *kind) {
  return record_is_a(kind, "RegisterOperand") || record_is_a(kind, "RegisterClass") ||
         record_is_a(kind, "PointerLikeRegClass") || starts_with(record_name(kind), "tlsreg");
}

static const char *range_of(const struct importer *importer, const json_t *kind) {
  for (size_t i = 0; i < COUNT_OF(named_ranges); i++)
    if (same_text(record_name(kind), named_ranges[i].llvm))
      return named_ranges[i].ours;
  for (size_t i = 0; i < COUNT_OF(label_ranges); i++)
    if (starts_with(field_text(kind, "DecoderMethod"), label_ranges[i].llvm))
      return label_ranges[i].ours;
  const char *printer = field_text(kind, "PrintMethod"); /* As in printU6ImmOperand. */
  if (!starts_with(printer, "printU") && !starts_with(printer, "printS"))
    return NULL;
  const char *sign = printer + strlen("print");
  const long bits = strtol(sign + 1, NULL, 10);
  return bits ? format_text(importer, "%c%ld", lower_case(*sign), bits) : NULL;
}

static const json_t *parts_of(const json_t *kind) { return json_object_get(kind, "MIOperandInfo"); }

static const char *address_type(const struct importer *importer, const json_t *kind) {
  const json_t *parts = parts_of(kind);
  for (size_t i = 0; i < dag_size(parts); i++) {
    const json_t *part = record_at(importer->root, dag_value(parts, i));
    const char *range = starts_with(record_name(part), "disp") ? range_of(importer, part) : NULL;
    if (!range)
      continue;
    const bool has_index = is_register(record_at(importer->root, dag_value(parts, 2)));
    return format_text(importer, "%s(%sb)", range,
                       dag_size(parts) < 3 ? "" : (has_index ? "x," : "l,"));
  }
  return NULL;
}

static int count_registers(const struct importer *importer, const json_t *kind) {
  int count = is_register(kind);
  for (size_t i = 0; i < dag_size(parts_of(kind)); i++)
    count += is_register(record_at(importer->root, dag_value(parts_of(kind), i)));
  return count;
}

const char *tied_label(const struct importer *importer, const json_t *record, const char *label) {
  const char *text = field_text(record, "Constraints"); /* As in "$addr.reg = $ea_result". */
  while (*text) {
    const char *clause = arena_string(importer->arena, text, strcspn(text, ","));
    text += strlen(clause) + (text[strlen(clause)] == ',');
    char left[64];
    char right[64];
    if (sscanf(clause, " $%63[^.= ]%*[^$]$%63[^. ]", left, right) != 2)
      continue;
    if (same_text(left, label) || same_text(right, label))
      return format_text(importer, "%s", same_text(left, label) ? right : left);
  }
  return "";
}

/* Fills in the operand's kind, and its places among the results and the reads. */
static void locate(const struct importer *importer, const json_t *record,
                   struct import_operand *operand) {
  const json_t *outs = json_object_get(record, "OutOperandList");
  const json_t *ins = json_object_get(record, "InOperandList");
  for (size_t i = 0; i < dag_size(outs); i++) {
    const bool is_itself = same_text(dag_label(outs, i), operand->label);
    if (is_itself)
      operand->kind = record_at(importer->root, dag_value(outs, i));
    if (is_itself || (*operand->tied && same_text(dag_label(outs, i), operand->tied)))
      operand->definition = (int)i;
  }
  int use = 0;
  int position = (int)dag_size(outs);
  for (size_t i = 0; i < dag_size(ins); i++) {
    const json_t *kind = record_at(importer->root, dag_value(ins, i));
    const bool is_itself = same_text(dag_label(ins, i), operand->label);
    const int registers = count_registers(importer, kind);
    if (is_itself)
      operand->kind = kind;
    if (registers &&
        (is_itself || (*operand->tied && same_text(dag_label(ins, i), operand->tied)))) {
      operand->use = use;
      operand->use_position = position;
    }
    use += registers;
    position += dag_size(parts_of(kind)) ? (int)dag_size(parts_of(kind)) : 1;
  }
}

static bool add_operand(struct importer *importer, struct import_insn *insn,
                        struct import_operand operand) {
  if (insn->operand_count == DESC_MAX_OPERANDS)
    return import_fail(importer, insn->record, "has too many operands");
  insn->operands[insn->operand_count++] = operand;
  return true;
}

/* An address without a displacement is written as its registers. */
static bool add_register_parts(struct importer *importer, struct import_insn *insn,
                               struct import_operand whole) {
  const json_t *parts = parts_of(whole.kind);
  for (size_t i = 0; i < dag_size(parts); i++) {
    struct import_operand part = whole;
    part.kind = record_at(importer->root, dag_value(parts, i));
    if (!is_register(part.kind))
      break;
    part.name = i ? "index" : "base";
    part.type = record_name(part.kind);
    part.is_register = true;
    part.definition = i ? -1 : whole.definition;
    part.use += (int)i;
    part.use_position += (int)i;
    if (!add_operand(importer, insn, part))
      return false;
    if (i + 1 == dag_size(parts))
      return true;
  }
  return import_fail(importer, insn->record,
                     format_text(importer, "has an operand, '%s', of unknown type", whole.name));
}

static bool parse_operand(struct importer *importer, struct import_insn *insn, const char *word) {
  struct import_operand operand = {.label = "", .tied = "", .definition = -1, .use = -1};
  if (is_digit(*word)) {
    operand.name = "fixed";
    operand.type = format_text(importer, "%s..%s", word, word);
    return add_operand(importer, insn, operand);
  }
  operand.name = operand.label = word + (*word == '$');
  operand.tied = tied_label(importer, insn->record, operand.label);
  locate(importer, insn->record, &operand);
  operand.is_register = is_register(operand.kind);
  operand.type = operand.is_register ? record_name(operand.kind) : range_of(importer, operand.kind);
  if (operand.type && !operand.is_register) /* The mask of mtocrf is listed as its result. */
    operand.definition = -1;
  if (!operand.type)
    operand.type = address_type(importer, operand.kind);
  return operand.type ? add_operand(importer, insn, operand)
                      : add_register_parts(importer, insn, operand);
}

bool parse_insn(struct importer *importer, const json_t *record, struct import_insn *insn) {
  struct syntax syntax;
  if (!parse_syntax(importer, field_text(record, "AsmString"), &syntax))
    return import_fail(importer, record, "has a malformed assembly string");
  *insn =
      (struct import_insn){.record = record,
                           .mnemonic = syntax.mnemonic,
                           .definition_count = dag_size(json_object_get(record, "OutOperandList"))};
  for (unsigned i = 0; i < syntax.count; i++)
    if (!parse_operand(importer, insn, syntax.operands[i]))
      return false;
  return true;
}

unsigned register_bits(const struct import_operand *operand) {
  static const char *const whole[] = {"gprc", "gprc_nor0", "g8rc", "g8rc_nox0",
                                      "GR64", "I64",       "F64"};
  static const char *const word[] = {"GR32", "I32", "F32"};
  for (size_t i = 0; i < COUNT_OF(whole); i++)
    if (same_text(operand->type, whole[i]))
      return 64;
  for (size_t i = 0; i < COUNT_OF(word); i++)
    if (same_text(operand->type, word[i]))
      return 32;
  return 0;
}
