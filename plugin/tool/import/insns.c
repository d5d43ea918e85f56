/* Picks the real instructions among the records, and prints them. */
#include "desc/line.h"
#include "support/arena.h"
#include "support/sorted.h"
#include "tool/import/importer.h"

#include <stdlib.h>

enum { CC_ZERO = 8, CC_ZERO_OR_NOT = 12, CC_SIGN = 14 };

bool is_conditional_spelling(const json_t *record) {
  const char *mark = strstr(record_name(record), "Asm");
  return mark && mark[strlen("Asm")];
}

bool has_branch_hint(const char *mnemonic) {
  const char last = mnemonic[strlen(mnemonic) - 1];
  return last == '+' || last == '-';
}

static bool comes_from(const json_t *record, const char *file) {
  const json_t *places = json_object_get(record, "!locs");
  for (size_t i = 0; i < json_array_size(places); i++)
    if (strstr(name_at(json_array_get(places, i)), file))
      return true;
  return false;
}

static bool is_real(const struct importer *importer, const json_t *record, const char *mnemonic) {
  if (field_number(record, "isPseudo") || is_conditional_spelling(record) ||
      has_branch_hint(mnemonic) || strchr(mnemonic, '$'))
    return false;
  /* WebAssembly's records with operands are its code generator's. */
  if (importer->target->only_file)
    return comes_from(record, importer->target->only_file) && !field_number(record, "StackBased");
  return !field_number(record, "isCodeGenOnly");
}

static int compare_insns(const void *left, const void *right) {
  const struct import_insn *first = left;
  const struct import_insn *second = right;
  int order = strcmp(first->mnemonic, second->mnemonic);
  if (!order)
    order = field_number(first->record, "isAsmParserOnly") -
            field_number(second->record, "isAsmParserOnly");
  return order ? order : strcmp(record_name(first->record), record_name(second->record));
}

const struct import_insn *find_insn(const struct importer *importer, const char *mnemonic,
                                    int operand_count) {
  const struct import_insn *insns = importer->insns;
  for (size_t i = FIRST_NAMED(insns, importer->insn_count, mnemonic, mnemonic);
       i < importer->insn_count && same_text(insns[i].mnemonic, mnemonic); i++)
    if (operand_count < 0 || (int)insns[i].operand_count == operand_count)
      return &insns[i];
  return NULL;
}

/* LLVM's parser has second records, for TLS operands and the like, that read the same. */
static void drop_repeats(struct importer *importer) {
  const size_t count = importer->insn_count;
  importer->insn_count = 0;
  for (size_t i = 0; i < count; i++) {
    struct import_insn insn = importer->insns[i];
    if (field_number(insn.record, "isAsmParserOnly") &&
        find_insn(importer, insn.mnemonic, (int)insn.operand_count))
      continue;
    insn.is_first_form = !find_insn(importer, insn.mnemonic, -1);
    importer->insns[importer->insn_count++] = insn;
  }
}

void collect_insns(struct importer *importer) {
  const json_t *names = records_of_class(importer->root, "Instruction");
  for (size_t i = 0; i < json_array_size(names); i++) {
    const json_t *record = record_at(importer->root, json_array_get(names, i));
    struct syntax syntax;
    struct import_insn insn;
    if (!record)
      importer->failure = format_text(importer, "record '%s' is listed but missing",
                                      name_at(json_array_get(names, i)));
    parse_syntax(importer, field_text(record, "AsmString"), &syntax);
    if (!syntax.mnemonic)
      continue;
    group_add(importer->namesakes, syntax.mnemonic, record_name(record));
    if (is_real(importer, record, syntax.mnemonic) && parse_insn(importer, record, &insn))
      ARENA_APPEND(importer->arena, importer->insns, importer->insn_count) = insn;
  }
  if (importer->insn_count)
    qsort(importer->insns, importer->insn_count, sizeof *importer->insns, compare_insns);
  drop_repeats(importer);
}

static bool writes_condition_field(const struct import_insn *insn) {
  for (unsigned i = 0; i < insn->operand_count; i++)
    if (insn->operands[i].definition >= 0 && starts_with(insn->operands[i].type, "cr"))
      return true;
  const json_t *implicit = json_object_get(insn->record, "Defs");
  for (size_t i = 0; i < json_array_size(implicit); i++)
    if (starts_with(name_at(json_array_get(implicit, i)), "CR"))
      return true;
  return false;
}

static const char *flags_of(const struct importer *importer, const struct import_insn *insn) {
  const json_t *record = insn->record;
  if (!field_lists(record, "Defs", importer->target->flags_register)) {
    const bool has_dot = insn->mnemonic[strlen(insn->mnemonic) - 1] == '.';
    return has_dot || writes_condition_field(insn) ? "unknown" : NULL;
  }
  const char *from_pattern = pattern_flags(importer, insn);
  if (from_pattern)
    return from_pattern;
  const unsigned bits =
      insn->operand_count && insn->operands[0].definition == 0 ? register_bits(insn->operands) : 0;
  const int values = field_number(record, "CCValues");
  const int like_compare = field_number(record, "CompareZeroCCMask");
  if (bits && (field_number(record, "RC") || (values == CC_SIGN && like_compare == CC_SIGN)))
    return format_text(importer, "result-sign:%u", bits);
  if (bits && values == CC_ZERO_OR_NOT && like_compare == CC_ZERO)
    return format_text(importer, "result-zero:%u", bits);
  return "unknown";
}

static void print_facilities(FILE *out, const json_t *record) {
  const json_t *predicates = json_object_get(record, "Predicates");
  for (size_t i = 0; i < json_array_size(predicates); i++) {
    const char *name = name_at(json_array_get(predicates, i));
    name += starts_with(name, "Feature") ? strlen("Feature") : 0;
    fprintf(out, "%s%s", i ? "," : " facility=", name);
  }
}

static void print_properties(const struct importer *importer, FILE *out, const json_t *record) {
  /* LLVM leaves mayLoad and mayStore unset where it can infer them from the pattern. */
  const char *pattern =
      field_text(json_array_get(json_object_get(record, "Pattern"), 0), "printable");
  const bool is_branch = field_number(record, "isBranch") || field_number(record, "isReturn");
  fputs(field_number(record, "mayLoad") || strstr(pattern, "load ") || strstr(pattern, "loadi")
            ? " loads"
            : "",
        out);
  fputs(field_number(record, "mayStore") || strstr(pattern, "store") ? " stores" : "", out);
  fputs(is_branch ? " branches" : "", out);
  fputs(field_number(record, "isCall") ? " calls" : "", out);
  fputs(field_lists(record, "Uses", importer->target->flags_register) ? " reads-flags" : "", out);
  fputs(field_lists(record, "Uses", "CARRY") ? " reads-carry" : "", out);
  fputs(field_lists(record, "Defs", "CARRY") ? " sets-carry" : "", out);
}

/* WebAssembly's records give an opcode, whose prefix takes a second byte, in place of a size. */
static int size_of(const json_t *record) {
  if (record_is_a(record, "WebAssemblyInst"))
    return 1 + (field_number(record, "Inst") > UINT8_MAX);
  return field_number(record, "Size");
}

static void print_insn(const struct importer *importer, FILE *out, const struct import_insn *insn) {
  fprintf(out, "insn %s", insn->mnemonic);
  for (unsigned i = 0; i < insn->operand_count; i++) {
    const struct import_operand *operand = &insn->operands[i];
    const char *role = operand->use < 0 ? "=" : "+";
    fprintf(out, " %s:%s%s", operand->name, operand->definition < 0 ? "" : role, operand->type);
  }
  fprintf(out, " bytes=%d", size_of(insn->record));
  if (!same_word(record_name(insn->record), insn->mnemonic))
    fprintf(out, " record=%s", record_name(insn->record));
  print_facilities(out, insn->record);
  const char *flags = flags_of(importer, insn);
  if (flags)
    fprintf(out, " flags=%s", flags);
  print_properties(importer, out, insn->record);
  fputc('\n', out);
}

static void print_register_classes(const struct importer *importer, FILE *out) {
  json_t *seen = json_object();
  json_t *names = json_array();
  for (size_t i = 0; i < importer->insn_count; i++) {
    for (unsigned j = 0; j < importer->insns[i].operand_count; j++) {
      const struct import_operand *operand = &importer->insns[i].operands[j];
      if (!operand->is_register || json_object_get(seen, operand->type))
        continue;
      json_object_set_new_nocheck(seen, operand->type, json_true());
      json_array_append_new(names, json_string_nocheck(operand->type));
    }
  }
  print_wrapped(out, "registers", names);
  json_decref(names);
  json_decref(seen);
}

void print_insns(struct importer *importer, FILE *out) {
  print_register_classes(importer, out);
  fputc('\n', out);
  json_t *meanings = json_object();
  for (size_t i = 0; i < importer->insn_count; i++) {
    const struct import_insn *insn = &importer->insns[i];
    print_insn(importer, out, insn);
    const bool is_only_form =
        insn->is_first_form && (i + 1 == importer->insn_count || insn[1].is_first_form);
    const char *meaning = is_only_form ? pattern_meaning(importer, insn) : NULL;
    if (meaning)
      group_add(meanings, meaning, insn->mnemonic);
  }
  fputc('\n', out);
  groups_print(out, meanings);
  json_decref(meanings);
}
