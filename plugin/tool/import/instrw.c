/* A CPU's model from its InstRW records: lists of writes and reads, by patterns over names. */
#include "support/arena.h"
#include "tool/import/importer.h"

#include <regex.h>
#include <string.h>

enum { MAX_DEPTH = 8, MAX_STEPS = 1000, MAX_ENTRIES = 32, LONGEST_PATTERN = 400 };

struct model {
  struct importer *importer;
  const json_t *root;
  const char *name;
  json_t *definitions; /* What this model makes of each shared write or read. */
  json_t *rules;       /* For each instruction record, its InstRW. */
  json_t *bypasses;    /* The writes that some read takes a cycle early. */
  int port_micro_ops;
};

/* What one InstRW comes to. */
struct effects {
  struct import_timing timing;
  json_t *unit_cycles;
  struct {
    int latency;
    bool is_only_latency;
    const char *name;
  } writes[MAX_ENTRIES];
  const json_t *reads[MAX_ENTRIES];
  int write_count, read_count, longest;
  unsigned steps;
};

static bool belongs(const struct model *model, const json_t *record) {
  return same_text(field_name(record, "SchedModel"), model->name);
}

static void match_pattern(struct model *model, json_t *rule, const char *pattern) {
  regex_t regex;
  /* Counted and back-referring patterns, which LLVM's do without, can take any time. */
  if (strlen(pattern) > LONGEST_PATTERN || strpbrk(pattern, "{\\") ||
      regcomp(&regex, format_text(model->importer, "^(%s)", pattern), REG_EXTENDED | REG_NOSUB)) {
    import_fail(model->importer, rule, "has a bad regular expression");
    return;
  }
  const json_t *names = records_of_class(model->root, "Instruction");
  for (size_t i = 0; i < json_array_size(names); i++) {
    const char *name = name_at(json_array_get(names, i));
    if (regexec(&regex, name, 0, NULL, 0) == 0)
      json_object_set_nocheck(model->rules, name, rule);
  }
  regfree(&regex);
}

static void match_set(struct model *model, json_t *rule, const json_t *set) {
  const bool is_regex = same_text(name_at(set), "instregex");
  if (!is_regex && !same_text(name_at(set), "instrs"))
    import_fail(model->importer, rule, "picks its instructions in an unknown way");
  for (size_t i = 0; i < dag_size(set); i++) {
    const json_t *member = dag_value(set, i);
    if (is_regex)
      match_pattern(model, rule, name_at(member));
    else if (dag_size(member))
      match_set(model, rule, member);
    else
      json_object_set_nocheck(model->rules, name_at(member), rule);
  }
}

static void index_model(struct model *model) {
  static const char *const tables[][2] = {
      {"WriteRes", "WriteType"}, {"ReadAdvance", "ReadType"}, {"SchedAlias", "MatchRW"}};
  size_t index = 0;
  json_t *name = NULL;
  for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
    json_array_foreach(records_of_class(model->root, tables[i][0]), index, name) {
      json_t *record = record_at(model->root, name);
      if (belongs(model, record))
        json_object_set_nocheck(model->definitions, field_name(record, tables[i][1]), record);
    }
  }
  json_array_foreach(records_of_class(model->root, "InstRW"), index, name) {
    json_t *rule = record_at(model->root, name);
    if (belongs(model, rule) && !field_number(rule, "Unsupported"))
      match_set(model, rule, json_object_get(rule, "Instrs"));
  }
}

/* Follows this model's definitions and aliases, and a variant's default. */
static const json_t *resolve(const struct model *model, const json_t *reference) {
  const json_t *record = record_at(model->root, reference);
  for (int depth = 0; depth < MAX_DEPTH; depth++) {
    const json_t *variants = json_object_get(record, "Variants");
    const json_t *last =
        record_at(model->root, json_array_get(variants, json_array_size(variants) - 1));
    const json_t *next = json_object_get(model->definitions, record_name(record));
    if (!next)
      next = record_at(model->root, last ? json_array_get(json_object_get(last, "Selected"), 0)
                                         : json_object_get(record, "AliasRW"));
    if (!next)
      break;
    record = next;
  }
  return record;
}

/* A unit that is part of a larger one holds that too. */
static void hold(const struct model *model, struct effects *effects, const json_t *unit,
                 int cycles) {
  for (int depth = 0; unit && depth < MAX_DEPTH; depth++) {
    const json_t *members = json_object_get(unit, "Resources");
    const char *name = members ? NULL : record_name(unit);
    for (size_t i = 0; i < json_array_size(members); i++)
      name = join_text(model->importer, name, "|", name_at(json_array_get(members, i)));
    if (name)
      json_object_set_new_nocheck(effects->unit_cycles, name,
                                  json_integer(field_number(effects->unit_cycles, name) + cycles));
    unit = record_at(model->root, json_object_get(unit, "Super"));
  }
}

/* Returns the write's latency. */
static int add_write(const struct model *model, struct effects *effects, const json_t *write) {
  if (++effects->steps > MAX_STEPS)
    return import_fail(model->importer, write, "is a sequence without end");
  int latency = field_number(write, "Latency");
  const json_t *sequence = json_object_get(write, "Writes");
  for (int round = 0; round < field_number(write, "Repeat") && effects->steps <= MAX_STEPS; round++)
    for (size_t i = 0; i < json_array_size(sequence) && effects->steps <= MAX_STEPS; i++)
      latency += add_write(model, effects, resolve(model, json_array_get(sequence, i)));
  const json_t *units = json_object_get(write, "ProcResources");
  for (size_t i = 0; i < json_array_size(units); i++) {
    const json_t *cycles = json_array_get(json_object_get(write, "ReleaseAtCycles"), i);
    hold(model, effects, record_at(model->root, json_array_get(units, i)),
         cycles ? number_at(cycles) : 1);
  }
  effects->timing.micro_ops += field_number(write, "NumMicroOps");
  effects->timing.begins_group |= field_number(write, "BeginGroup") != 0;
  effects->timing.ends_group |= field_number(write, "EndGroup") != 0;
  return latency;
}

static void add_entry(const struct model *model, struct effects *effects, const json_t *reference) {
  const json_t *entry = resolve(model, reference);
  if (effects->write_count == MAX_ENTRIES || effects->read_count == MAX_ENTRIES)
    return;
  if (record_is_a(record_at(model->root, reference), "SchedRead")) {
    effects->reads[effects->read_count++] = entry;
    return;
  }
  const size_t units_before = json_object_size(effects->unit_cycles);
  const int micro_ops_before = effects->timing.micro_ops;
  const int latency = add_write(model, effects, entry);
  effects->writes[effects->write_count].name = record_name(entry);
  effects->writes[effects->write_count].latency = latency;
  effects->writes[effects->write_count++].is_only_latency =
      units_before == json_object_size(effects->unit_cycles) &&
      micro_ops_before == effects->timing.micro_ops;
  effects->longest = latency > effects->longest ? latency : effects->longest;
}

static void add_read(const struct model *model, struct import_timing *timing, const json_t *read) {
  const json_t *producers = json_object_get(read, "ValidWrites");
  const unsigned place = timing->read_count++;
  if (!json_array_size(producers))
    timing->advance[place] = field_number(read, "Cycles");
  for (size_t i = 0; i < json_array_size(producers); i++)
    timing->bypass_in[place] = join_text(model->importer, timing->bypass_in[place], "|",
                                         name_at(json_array_get(producers, i)));
}

static void add_operands(const struct model *model, const struct import_insn *insn,
                         struct effects *effects) {
  struct import_timing *timing = &effects->timing;
  for (unsigned i = 0; i < insn->operand_count; i++) {
    const int result = insn->operands[i].definition;
    const int use = insn->operands[i].use;
    if (use >= 0)
      add_read(model, timing, use < effects->read_count ? effects->reads[use] : NULL);
    if (result < 0 || timing->result_count == DESC_MAX_RESULTS)
      continue;
    const bool is_stated = result < effects->write_count;
    if (is_stated && json_object_get(model->bypasses, effects->writes[result].name))
      timing->bypass_out[timing->result_count] = effects->writes[result].name;
    timing->latency[timing->result_count++] =
        is_stated ? effects->writes[result].latency : effects->longest;
  }
  /* The write after the results is the flags' only if it does not stand for a unit or a slot. */
  const int next = (int)insn->definition_count;
  const bool flags_are_stated = next < effects->write_count &&
                                effects->writes[next].is_only_latency &&
                                effects->writes[next].latency;
  timing->other_latency = flags_are_stated ? effects->writes[next].latency : effects->longest;
}

static struct effects effects_of(const struct model *model, const json_t *rule) {
  struct effects effects = {.unit_cycles = json_object()};
  const json_t *entries = json_object_get(rule, "OperandReadWrites");
  for (size_t i = 0; i < json_array_size(entries); i++)
    add_entry(model, &effects, json_array_get(entries, i));
  return effects;
}

/* POWER7's and POWER8's records count an issue port as a micro-op, so that even `add` has two. */
static int count_port_micro_ops(const struct model *model) {
  const struct effects add = effects_of(model, json_object_get(model->rules, "ADD4"));
  json_decref(add.unit_cycles);
  return add.timing.micro_ops > 1 ? add.timing.micro_ops - 1 : 0;
}

static const char *rule_timing(const struct model *model, const struct import_insn *insn,
                               const json_t *rule) {
  struct effects effects = effects_of(model, rule);
  effects.timing.micro_ops -= model->port_micro_ops;
  add_operands(model, insn, &effects);
  const char *unit = NULL;
  json_t *cycles = NULL;
  json_object_foreach(effects.unit_cycles, unit, cycles) {
    const int held = number_at(cycles);
    if (held)
      effects.timing.uses =
          join_text(model->importer, effects.timing.uses, ",",
                    format_text(model->importer, held == 1 ? "%s" : "%s*%d", unit, held));
  }
  json_decref(effects.unit_cycles);
  return timing_statement(model->importer, &effects.timing);
}

/* An incomplete model may name only the code generator's twin of the instruction. */
static const json_t *find_rule(const struct model *model, const struct import_insn *insn) {
  const json_t *rule = json_object_get(model->rules, record_name(insn->record));
  const json_t *namesakes = json_object_get(model->importer->namesakes, insn->mnemonic);
  for (size_t i = 0; !rule && i < json_array_size(namesakes); i++)
    rule = json_object_get(model->rules, name_at(json_array_get(namesakes, i)));
  return rule;
}

static void print_units_and_bypasses(struct model *model, FILE *out) {
  size_t index = 0;
  json_t *name = NULL;
  json_array_foreach(records_of_class(model->root, "ProcResourceUnits"), index, name) {
    const json_t *unit = record_at(model->root, name);
    if (belongs(model, unit))
      fprintf(out, "unit %s %d\n", record_name(unit), field_number(unit, "NumUnits"));
  }
  json_t *names = json_array();
  json_array_foreach(records_of_class(model->root, "ProcReadAdvance"), index, name) {
    const json_t *read = record_at(model->root, name);
    const json_t *producers = belongs(model, read) ? json_object_get(read, "ValidWrites") : NULL;
    for (size_t i = 0; i < json_array_size(producers); i++) {
      const char *producer = name_at(json_array_get(producers, i));
      if (!json_object_get(model->bypasses, producer))
        json_array_append(names, json_array_get(producers, i));
      json_object_set_new_nocheck(model->bypasses, producer, json_true());
    }
  }
  print_wrapped(out, "bypasses", names);
  json_decref(names);
  fputc('\n', out);
}

void print_instrw_model(struct importer *importer, const json_t *record, FILE *out) {
  struct model model = {
      importer, importer->root, record_name(record), json_object(), json_object(), json_object(),
      0};
  index_model(&model);
  model.port_micro_ops = count_port_micro_ops(&model);
  print_units_and_bypasses(&model, out);
  json_t *groups = json_object();
  for (size_t i = 0; i < importer->insn_count; i++) {
    const struct import_insn *insn = &importer->insns[i];
    const json_t *rule = insn->is_first_form ? find_rule(&model, insn) : NULL;
    if (rule)
      group_add(groups, rule_timing(&model, insn, rule), insn->mnemonic);
  }
  groups_print(out, groups);
  json_decref(groups);
  json_decref(model.definitions);
  json_decref(model.rules);
  json_decref(model.bypasses);
}
