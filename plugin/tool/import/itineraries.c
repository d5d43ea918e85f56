/* A CPU's model from its itineraries: stages of functional units, and operand cycles. */
#include "tool/import/importer.h"

/* The records count operand cycles from the head of the pipeline, each CPU in its own way. We count
 * from the cycle in which a simple integer instruction reads, and give it a latency of one. */
struct origin {
  int read, result;
};

static const json_t *find_itinerary(const json_t *root, const json_t *itineraries,
                                    const char *class_name) {
  const json_t *list = json_object_get(itineraries, "IID");
  for (size_t i = 0; i < json_array_size(list); i++) {
    const json_t *itinerary = record_at(root, json_array_get(list, i));
    if (same_text(field_name(itinerary, "TheClass"), class_name))
      return itinerary;
  }
  return NULL;
}

static const json_t *operand_cycle(const json_t *itinerary, int position) {
  return json_array_get(json_object_get(itinerary, "OperandCycles"), position);
}

static const char *operand_bypass(const json_t *itinerary, int position) {
  const char *name = name_at(json_array_get(json_object_get(itinerary, "Bypasses"), position));
  return *name && !same_text(name, "NoBypass") ? name : NULL;
}

static struct origin find_origin(const json_t *root, const json_t *itineraries) {
  const json_t *simple = find_itinerary(root, itineraries, "IIC_IntSimple");
  if (!operand_cycle(simple, 1))
    return (struct origin){.read = 1}; /* LLVM's own rule: result - read + 1. */
  return (struct origin){number_at(operand_cycle(simple, 1)),
                         number_at(operand_cycle(simple, 0)) - 1 - !!operand_bypass(simple, 0)};
}

/* Returns the cycle in which the last stage ends. */
static int add_stages(const struct importer *importer, const json_t *itinerary,
                      struct import_timing *timing) {
  const json_t *stages = json_object_get(itinerary, "Stages");
  int start = 0;
  int finish = 0;
  for (size_t i = 0; i < json_array_size(stages) && i < DESC_MAX_UNITS; i++) {
    const json_t *stage = record_at(importer->root, json_array_get(stages, i));
    const json_t *units = json_object_get(stage, "Units");
    const int cycles = field_number(stage, "Cycles");
    const int step = field_number(stage, "TimeInc");
    const char *usage = NULL;
    for (size_t j = 0; j < json_array_size(units); j++)
      usage = join_text(importer, usage, "|", name_at(json_array_get(units, j)));
    if (usage && cycles > 1)
      usage = format_text(importer, "%s*%d", usage, cycles);
    if (usage && start)
      usage = format_text(importer, "%s@%d", usage, start);
    if (usage && cycles)
      timing->uses = join_text(importer, timing->uses, ",", usage);
    finish = start + cycles > finish ? start + cycles : finish;
    start += step < 0 ? cycles : step;
  }
  return finish;
}

static int result_latency(const json_t *itinerary, int position, struct origin origin,
                          int otherwise) {
  const json_t *cycle = operand_cycle(itinerary, position);
  if (!cycle)
    return otherwise;
  return number_at(cycle) > origin.result ? number_at(cycle) - origin.result : 1;
}

static const char *itinerary_timing(const struct importer *importer, const struct import_insn *insn,
                                    const json_t *itinerary, struct origin origin) {
  struct import_timing timing = {.micro_ops = field_number(itinerary, "NumMicroOps")};
  timing.other_latency =
      result_latency(itinerary, 0, origin, add_stages(importer, itinerary, &timing));
  for (unsigned i = 0; i < insn->operand_count; i++) {
    const struct import_operand *operand = &insn->operands[i];
    if (operand->definition >= 0 && timing.result_count < DESC_MAX_RESULTS) {
      timing.bypass_out[timing.result_count] = operand_bypass(itinerary, operand->definition);
      timing.latency[timing.result_count++] =
          result_latency(itinerary, operand->definition, origin, timing.other_latency);
    }
    if (operand->use < 0)
      continue;
    /* A class's list is laid out for one result, even where its members have none. */
    const int position = operand->use_position + !insn->definition_count;
    const json_t *cycle = operand_cycle(itinerary, position);
    timing.bypass_in[timing.read_count] = operand_bypass(itinerary, position);
    timing.advance[timing.read_count++] = cycle ? number_at(cycle) - origin.read : 0;
  }
  return timing_statement(importer, &timing);
}

void print_itineraries(struct importer *importer, const json_t *itineraries, FILE *out) {
  const json_t *units = json_object_get(itineraries, "FU");
  for (size_t i = 0; i < json_array_size(units); i++)
    fprintf(out, "unit %s 1\n", name_at(json_array_get(units, i)));
  print_wrapped(out, "bypasses", json_object_get(itineraries, "BP"));
  fputc('\n', out);

  const struct origin origin = find_origin(importer->root, itineraries);
  json_t *groups = json_object();
  for (size_t i = 0; i < importer->insn_count; i++) {
    const struct import_insn *insn = &importer->insns[i];
    const json_t *itinerary =
        find_itinerary(importer->root, itineraries, field_name(insn->record, "Itinerary"));
    if (insn->is_first_form && itinerary)
      group_add(groups, itinerary_timing(importer, insn, itinerary, origin), insn->mnemonic);
  }
  groups_print(out, groups);
  json_decref(groups);
}
