/* Lays out the files of one target, and reads them back. */
#include "tool/import/import.h"

#include "desc/source.h"
#include "support/arena.h"
#include "support/bits.h"
#include "tool/import/importer.h"

#include <stdlib.h>

static const struct target targets[] = {
    {"PPC", "power", "CR0", false, NULL},
    {"SystemZ", "z", "CC", true, NULL},
    {"WebAssembly", "wasm", "", false, "WebAssemblyInstrConv.td"},
};

/* GCC's names for the CPU that a model or a set of itineraries describes, the file's name first. A
 * model that is not here is named after its first processor in the records. */
static const char *const gcc_names[][2] = {
    {"G3Itineraries", "g3 740 750"},
    {"G4Itineraries", "g4 7400"},
    {"G4PlusItineraries", "7450 g4+"},
    {"G5Model", "g5 970"},
    {"PPC440Model", "440 440fp 464 464fp"},
    {"PPCE500Model", "e500 8540 8548"},
    {"P7Model", "power7 pwr7"},
    {"P8Model", "power8 pwr8 powerpc64le"},
    {"P9Model", "power9 pwr9"},
    {"P10Model", "power10 pwr10 power11"},
    {"Z196Model", "z196 arch9"},
    {"ZEC12Model", "zec12 arch10"},
    {"Z13Model", "z13 arch11"},
    {"Z14Model", "z14 arch12"},
    {"Z15Model", "z15 arch13"},
    {"Z16Model", "z16 arch14"},
};

struct output {
  struct importer *importer;
  const char *release;
  struct desc_text *files;
  size_t count;
  char *buffer;
  size_t size;
};

static FILE *begin_file(struct output *output, const char *header) {
  FILE *out = open_memstream(&output->buffer, &output->size);
  if (!out) {
    perror("isaopt");
    exit(EXIT_FAILURE);
  }
  fprintf(out,
          "# Written by `isaopt import` from the %s records of %s,\n"
          "# which are under the Apache License 2.0 with LLVM Exceptions.\n"
          "isaopt-description %d\n%s\n\n",
          output->importer->target->llvm_name, output->release, DESC_FORMAT_VERSION, header);
  return out;
}

static void end_file(struct output *output, FILE *out, const char *names) {
  struct arena *arena = output->importer->arena;
  fputs("\nend\n", out);
  fclose(out);
  ARENA_APPEND(arena, output->files, output->count) = (struct desc_text){
      format_text(output->importer, "%.*s.desc", (int)strcspn(names, " "), names),
      arena_string(arena, output->buffer, output->size), output->size};
  free(output->buffer);
}

static void print_pipeline(FILE *out, const json_t *model) {
  static const char *const settings[][2] = {{"IssueWidth", "issue-width"},
                                            {"MicroOpBufferSize", "window"},
                                            {"LoadLatency", "load-latency"},
                                            {"MispredictPenalty", "mispredict-penalty"}};
  fprintf(out, "pipeline order=%s",
          field_number(model, "MicroOpBufferSize") > 1 ? "out-of-order" : "in-order");
  for (size_t i = 0; i < COUNT_OF(settings); i++)
    if (field_number(model, settings[i][0]) > 0)
      fprintf(out, " %s=%d", settings[i][1], field_number(model, settings[i][0]));
  fputc('\n', out);
}

static void add_cpu(struct output *output, const json_t *processor, json_t *seen) {
  struct importer *importer = output->importer;
  const json_t *model = record_at(importer->root, json_object_get(processor, "SchedModel"));
  const bool has_model = model && !field_number(model, "NoModel");
  const json_t *itineraries =
      record_at(importer->root, has_model ? json_object_get(model, "Itineraries")
                                          : json_object_get(processor, "ProcItin"));
  const bool has_itineraries = json_array_size(json_object_get(itineraries, "IID")) > 0;
  const char *key = record_name(has_model ? model : itineraries);
  if ((!has_model && !has_itineraries) || json_object_get(seen, key))
    return;
  json_object_set_new_nocheck(seen, key, json_true());
  const char *names = field_text(processor, "Name");
  for (size_t i = 0; i < COUNT_OF(gcc_names); i++)
    if (same_text(gcc_names[i][0], key))
      names = gcc_names[i][1];
  if (!*names || strchr(names, '/') || *names == '.')
    import_fail(importer, processor, "has a name that cannot be a file's");

  FILE *out = begin_file(output, format_text(importer, "cpu %s %s", importer->target->isa, names));
  print_pipeline(out, model);
  if (has_itineraries)
    print_itineraries(importer, itineraries, out);
  else
    print_instrw_model(importer, model, out);
  end_file(output, out, names);
}

static void write_files(struct output *output) {
  struct importer *importer = output->importer;
  collect_insns(importer);
  if (!importer->insn_count && !importer->failure)
    importer->failure = "the records hold no instruction";
  FILE *out =
      begin_file(output, format_text(importer, "instruction-set %s", importer->target->isa));
  print_insns(importer, out);
  if (!importer->target->only_file)
    print_aliases(importer, out);
  end_file(output, out, importer->target->isa);

  json_t *seen = json_object();
  const json_t *processors = records_of_class(importer->root, "Processor");
  for (size_t i = 0; i < json_array_size(processors) && !importer->failure; i++)
    add_cpu(output, record_at(importer->root, json_array_get(processors, i)), seen);
  json_decref(seen);
}

static void read_back(const struct output *output) {
  struct importer *importer = output->importer;
  const struct desc_request request = {.isa = importer->target->isa};
  struct desc_error error;
  struct desc *desc = desc_load_texts(&request, output->files, output->count, &error);
  if (!desc)
    importer->failure =
        format_text(importer, "the records give a bad description: %s", error.message);
  desc_free(desc);
}

size_t import_descriptions(struct arena *arena, const json_t *root, const char *origin,
                           const char *release, struct desc_text **files,
                           struct desc_error *error) {
  struct importer importer = {.arena = arena, .root = root, .namesakes = json_object()};
  struct output output = {.importer = &importer, .release = release};
  const char *name = name_at(json_array_get(records_of_class(root, "Target"), 0));
  for (size_t i = 0; i < COUNT_OF(targets); i++)
    if (same_text(name, targets[i].llvm_name))
      importer.target = &targets[i];
  if (importer.target)
    write_files(&output);
  else
    importer.failure =
        "not the output of llvm-tblgen --dump-json for PowerPC, SystemZ or WebAssembly";
  if (!importer.failure)
    read_back(&output);
  json_decref(importer.namesakes);
  if (importer.failure) {
    snprintf(error->message, sizeof error->message, "%s: %s", origin, importer.failure);
    return 0;
  }
  *files = output.files;
  return output.count;
}
