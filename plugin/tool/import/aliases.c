/* Aliases: InstAlias and MnemonicAlias records, and instructions with their condition spelt out. */
#include "support/arena.h"
#include "tool/import/importer.h"

#include <stdlib.h>
#include <string.h>

enum { PREDICATE_BIT_SHIFT = 5 };

struct alias {
  const char *mnemonic;
  const char *rest; /* " OPERANDS = INSTRUCTION OPERANDS" */
};

struct aliases {
  struct importer *importer;
  struct alias *list;
  size_t count;
  json_t *shapes; /* Of those in the list, so that each is given once. */
};

static void add_alias(struct aliases *aliases, const struct syntax *syntax, const char *expansion) {
  const struct importer *importer = aliases->importer;
  const char *parameters = "";
  const char *shape = syntax->mnemonic;
  bool has_literal = false;
  for (unsigned i = 0; i < syntax->count; i++) {
    const bool is_named = *syntax->operands[i] == '$';
    has_literal |= !is_named;
    parameters = join_text(importer, parameters, " ", syntax->operands[i] + is_named);
    shape = join_text(importer, shape, " ", is_named ? "$" : syntax->operands[i]);
  }
  if (json_object_get(aliases->shapes, shape) ||
      (!has_literal && find_insn(importer, syntax->mnemonic, (int)syntax->count)))
    return;
  json_object_set_new_nocheck(aliases->shapes, shape, json_true());
  ARENA_APPEND(importer->arena, aliases->list, aliases->count) =
      (struct alias){syntax->mnemonic, format_text(importer, "%s = %s", parameters, expansion)};
}

static const char *argument_text(const struct importer *importer, const json_t *dag, size_t index) {
  const json_t *value = dag_value(dag, index);
  /* The code generator's twins of VSX moves name the upper 32 registers as vector registers. */
  if (same_text(name_at(value), "vrrc") &&
      field_number(record_at(importer->root, dag), "isCodeGenOnly"))
    return format_text(importer, "32+%s", dag_label(dag, index));
  if (*dag_label(dag, index))
    return dag_label(dag, index);
  const json_t *named = record_at(importer->root, value);
  return format_text(importer, "%d", named ? field_number(named, "HWEncoding") : number_at(value));
}

/* The result's arguments by the labels of its record's operands, which it lists without the
 * tied ones, and with an address or a predicate either whole or in parts. */
static json_t *bind_arguments(const struct importer *importer, const json_t *result,
                              const json_t *record) {
  json_t *bound = json_object();
  size_t next = 0;
  for (int is_input = 0; is_input < 2; is_input++) {
    const json_t *list = json_object_get(record, is_input ? "InOperandList" : "OutOperandList");
    for (size_t i = 0; i < dag_size(list) && next < dag_size(result); i++) {
      if (is_input && *tied_label(importer, record, dag_label(list, i)))
        continue;
      const json_t *kind = record_at(importer->root, dag_value(list, i));
      size_t parts = dag_size(json_object_get(kind, "MIOperandInfo"));
      if (!parts || same_text(name_at(dag_value(result, next)), record_name(kind)))
        parts = 1;
      for (size_t part = 0; part < parts; part++)
        group_add(bound, dag_label(list, i), argument_text(importer, result, next++));
    }
  }
  return bound;
}

static const char *bound_part(const json_t *bound, const char *label, size_t part) {
  return name_at(json_array_get(json_object_get(bound, label), part));
}

/* POWER's b<cond> records print a predicate: the bit in the CR field, then the BO field. */
static const char *expand_branch(const struct importer *importer, const struct syntax *target,
                                 const json_t *bound) {
  static const char head[] = "b$cond:cc";
  if (!starts_with(target->mnemonic, head))
    return NULL;
  const char *tail = target->mnemonic + strlen(head);
  const long predicate = strtol(bound_part(bound, "cond", 0), NULL, 10);
  const char *field = bound_part(bound, "cond", 1);
  const char *bit = format_text(importer, "%ld", predicate >> PREDICATE_BIT_SHIFT);
  if (!same_text(field, "0"))
    bit = format_text(importer, "4*%s+%s", field, bit);
  return format_text(importer, "bc%.*s %ld %s %s", (int)strcspn(tail, "$"), tail,
                     predicate % (1 << PREDICATE_BIT_SHIFT), bit,
                     target->count > 1 ? bound_part(bound, target->operands[1] + 1, 0) : "0");
}

static const char *expand(struct importer *importer, const struct syntax *target,
                          const json_t *bound) {
  if (!find_insn(importer, target->mnemonic, (int)target->count))
    return expand_branch(importer, target, bound);
  const char *text = target->mnemonic;
  for (unsigned i = 0; i < target->count; i++) {
    const char *operand = target->operands[i];
    const char *argument = *operand == '$' ? bound_part(bound, operand + 1, 0) : operand;
    if (!*argument)
      return NULL;
    text = join_text(importer, text, " ", argument);
  }
  return text;
}

static void add_inst_alias(struct aliases *aliases, const json_t *alias) {
  struct importer *importer = aliases->importer;
  const json_t *result = json_object_get(alias, "ResultInst");
  const json_t *record = record_at(importer->root, result);
  struct syntax syntax;
  struct syntax target;
  if (!parse_syntax(importer, field_text(alias, "AsmString"), &syntax) ||
      !parse_syntax(importer, field_text(record, "AsmString"), &target)) {
    import_fail(importer, alias, "is a malformed alias");
    return;
  }
  if (has_branch_hint(syntax.mnemonic))
    return;
  json_t *bound = bind_arguments(importer, result, record);
  const char *expansion = expand(importer, &target, bound);
  json_decref(bound);
  if (expansion)
    add_alias(aliases, &syntax, expansion);
  else
    import_fail(importer, alias, "is an alias of no real instruction");
}

/* Whether every bit that `general` fixes in its encoding has that value in `special`. */
static bool encoding_covers(const json_t *general, const json_t *special) {
  const json_t *wide = json_object_get(general, "Inst");
  const json_t *narrow = json_object_get(special, "Inst");
  if (json_array_size(wide) != json_array_size(narrow))
    return false;
  for (size_t i = json_array_size(wide); i-- > 0;) {
    const json_t *bit = json_array_get(wide, i);
    if (json_is_integer(bit) && !json_equal(bit, json_array_get(narrow, i)))
      return false;
  }
  return true;
}

static bool has_operand(const struct syntax *syntax, const char *label) {
  for (unsigned i = 0; i < syntax->count; i++)
    if (same_text(syntax->operands[i] + 1, label))
      return true;
  return false;
}

static void add_conditional_spelling(struct aliases *aliases, const json_t *record) {
  struct importer *importer = aliases->importer;
  struct syntax syntax;
  if (!parse_syntax(importer, field_text(record, "AsmString"), &syntax))
    return;
  for (size_t i = 0; i < importer->insn_count; i++) {
    const struct import_insn *general = &importer->insns[i];
    if (general->operand_count != syntax.count + 1 || !encoding_covers(general->record, record))
      continue;
    const char *text = general->mnemonic;
    for (unsigned j = 0; j < general->operand_count; j++) {
      const char *label = general->operands[j].label;
      if (!has_operand(&syntax, label))
        label = format_text(importer, "%d", field_number(record, label));
      text = join_text(importer, text, " ", label);
    }
    add_alias(aliases, &syntax, text);
    return;
  }
  import_fail(importer, record, "is a spelling of no real instruction");
}

static void add_mnemonic_alias(struct aliases *aliases, const json_t *record) {
  const struct importer *importer = aliases->importer;
  const char *from = field_text(record, "FromMnemonic");
  const char *to = field_text(record, "ToMnemonic");
  const struct import_insn *insn = find_insn(importer, to, -1);
  const char *rest = NULL;
  if (insn) {
    const char *names = "";
    for (unsigned i = 0; i < insn->operand_count; i++)
      names = join_text(importer, names, " ", insn->operands[i].name);
    rest = format_text(importer, "%s = %s%s", names, to, names);
  }
  for (size_t i = 0; !rest && i < aliases->count; i++)
    if (same_text(aliases->list[i].mnemonic, to))
      rest = aliases->list[i].rest;
  if (rest && !same_text(field_text(record, "AsmVariantName"), "hlasm"))
    ARENA_APPEND(importer->arena, aliases->list, aliases->count) = (struct alias){from, rest};
}

static int compare_aliases(const void *left, const void *right) {
  const struct alias *first = left;
  const struct alias *second = right;
  const int order = strcmp(first->mnemonic, second->mnemonic);
  return order ? order : strcmp(first->rest, second->rest);
}

void print_aliases(struct importer *importer, FILE *out) {
  const json_t *root = importer->root;
  struct aliases aliases = {.importer = importer, .shapes = json_object()};
  size_t index = 0;
  json_t *name = NULL;
  json_array_foreach(records_of_class(root, "Instruction"), index, name) {
    const json_t *record = record_at(root, name);
    if (is_conditional_spelling(record) && !field_number(record, "isCodeGenOnly") &&
        !field_number(record, "isPseudo"))
      add_conditional_spelling(&aliases, record);
  }
  json_array_foreach(records_of_class(root, "InstAlias"), index, name) {
    add_inst_alias(&aliases, record_at(root, name));
  }
  json_array_foreach(records_of_class(root, "MnemonicAlias"), index, name) {
    add_mnemonic_alias(&aliases, record_at(root, name));
  }
  if (aliases.count)
    qsort(aliases.list, aliases.count, sizeof *aliases.list, compare_aliases);
  for (size_t i = 0; i < aliases.count; i++)
    fprintf(out, "%salias %s%s\n", i ? "" : "\n", aliases.list[i].mnemonic, aliases.list[i].rest);
  json_decref(aliases.shapes);
}
