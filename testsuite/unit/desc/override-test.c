/* What a user's file may be, and how it combines with the built-in ones. */
#include "support/arena.h"
#include "unit/desc/load.h"

/* A built-in file, without the lines that start with `start`, or with `instead` for them. */
static const char *edited_copy(struct arena *arena, const char *file, const char *start,
                               const char *instead) {
  const struct desc_text *text = built_in(file);
  char *copy = arena_alloc(arena, 2 * text->size);
  char *out = copy;
  for (const char *line = text->bytes; *line; line = strchr(line, '\n') + 1)
    out = strncmp(line, start, strlen(start)) == 0 ? stpcpy(out, instead)
                                                   : mempcpy(out, line, strcspn(line, "\n") + 1);
  return copy;
}

static unsigned latency(const struct desc *desc, const char *mnemonic) {
  return desc_find(desc, mnemonic)->timing->latency;
}

static void every_built_in_file_loads(void) {
  struct arena *arena = arena_create();
  for (const struct desc_text *text = desc_built_in; text->name; text++) {
    struct source source;
    struct desc_error error;
    if (!CHECK(source_open(arena, text, &source, &error)))
      continue;
    struct desc *desc = load(source.isa, source.cpu_count ? source.cpus[0] : NULL, NULL);
    size_t place = 0;
    while (desc_file_at(desc, place) && strcmp(desc_file_at(desc, place), text->name) != 0)
      place++;
    CHECK_STRING(desc_file_at(desc, place), text->name);
    desc_free(desc);
  }
  arena_destroy(arena);
}

static void cpus_go_by_the_names_of_gcc(void) {
  struct desc *desc = load("z", "zEC12", NULL);
  CHECK_STRING(desc_cpu(desc)->name, "zec12");
  desc_free(desc);
  desc = load("power", "power6", NULL);
  CHECK(!desc_cpu(desc) && !desc_find(desc, "add")->timing->is_modelled);
  CHECK(latency(desc, "add") == 1 && latency(desc, "lwz") == 4);
  desc_free(desc);
}

static void small_changes(void) {
  struct desc *desc = load("power", "power9",
                           HEADER("changes power") "remove rldicl add. mr\n"
                                                   "set SH:u3 for rldicr\n"
                                                   "timing latency=9 for xor\n"
                                                   "fuse nand with nor eqv\n");
  CHECK(!desc_identify(desc, "rldicl 3,4,0,32").insn && !desc_identify(desc, "srdi 3,4,1").insn);
  CHECK(desc_find(desc, "rldicl.") && !desc_find(desc, "add")->record_form);
  CHECK(!desc_find(desc, "mr") && desc_find(desc, "or"));
  CHECK(desc_identify(desc, "sldi 3,4,7").fits && !desc_identify(desc, "sldi 3,4,8").fits);
  CHECK(latency(desc, "xor") == 9 && latency(desc, "or") == 2);
  CHECK(desc_find(desc, "xor")->timing->usage_count > 0);
  CHECK(desc_fuses(desc, desc_find(desc, "nand"), desc_find(desc, "eqv")));
  CHECK(!desc_fuses(desc, desc_find(desc, "eqv"), desc_find(desc, "nand")));
  desc_free(desc);
}

static void changes_keep_to_their_target(void) {
  static const char text[] = HEADER("changes z arch12") "timing latency=9 for ar\n";
  const char *const requests[][3] = {
      {"z", "z14", "ar"}, {"z", "z13", "ar"}, {"power", "g4", "add"}};
  for (size_t i = 0; i < 3; i++) {
    struct desc *desc = load(requests[i][0], requests[i][1], text);
    CHECK_EQUAL(latency(desc, requests[i][2]), i ? 1 : 9);
    desc_free(desc);
  }
}

static void edited_copies_replace(void) {
  struct arena *arena = arena_create();
  struct desc *desc = load("power", "power8", edited_copy(arena, "power.desc", "insn rldicl", ""));
  CHECK(!desc_find(desc, "rldicl") && !desc_find(desc, "clrldi") && !desc_find(desc, "srdi"));
  CHECK(desc_find(desc, "rldicr")->meaning && desc_find(desc, "rldicr")->timing->is_modelled);
  desc_free(desc);

  desc = load("z", "z14",
              edited_copy(arena, "z14.desc", "timing latency=1 uses=Z14_FXaUnit\n",
                          "timing latency=7 uses=Z14_FXaUnit\n"));
  CHECK(latency(desc, "ngr") == 7 && latency(desc, "lg") == 4);
  desc_free(desc);

  desc = load("z", NULL, edited_copy(arena, "z-supplement.desc", "set flags=selected-zero", ""));
  CHECK(desc_find(desc, "rosbg")->flags.kind == DESC_FLAGS_UNKNOWN);
  desc_free(desc);
  arena_destroy(arena);
}

static void a_new_cpu_is_a_file(void) {
  struct desc *desc = load("power", "mine",
                           HEADER("cpu power mine") "pipeline order=in-order issue-width=2\n"
                                                    "unit A 2\nunit B 1\nbypasses quick\n"
                                                    "timing latency=5,3 uses=A|B*2@1,B advance=0,2 "
                                                    "group=first bypass-out=quick bypass-in=quick\n"
                                                    "  for add\n  for subf\nend\n");
  const struct desc_timing *timing = desc_find(desc, "subf")->timing;
  CHECK(desc_cpu(desc)->in_order && desc_cpu(desc)->issue_width == 2);
  CHECK(timing->begins_group && !timing->ends_group && timing->usage_count == 2);
  CHECK(timing->usages[0].units == 3 && timing->usages[0].cycles == 2 &&
        timing->usages[0].start == 1);
  CHECK_EQUAL(desc_dependence_latency(timing, 0, timing, 0), 4);
  CHECK_EQUAL(desc_dependence_latency(timing, 0, timing, 1), 3);
  CHECK_EQUAL(desc_dependence_latency(timing, DESC_MAX_RESULTS, timing, 1), 1);
  desc_free(desc);
}

/* The figures are those that the comments in LLVM's e500mc itineraries give. */
static void itineraries_count_from_issue(void) {
  struct desc *desc = load("power", "e500mc", NULL);
  const struct desc_timing *add = desc_find(desc, "add")->timing;
  CHECK_EQUAL(desc_dependence_latency(add, 0, add, 0), 1);
  CHECK_EQUAL(desc_dependence_latency(desc_find(desc, "lwz")->timing, 0, add, 1), 3);
  desc_free(desc);
}

int main(void) {
  RUN(every_built_in_file_loads);
  RUN(cpus_go_by_the_names_of_gcc);
  RUN(small_changes);
  RUN(changes_keep_to_their_target);
  RUN(edited_copies_replace);
  RUN(a_new_cpu_is_a_file);
  RUN(itineraries_count_from_issue);
  return test_status();
}
