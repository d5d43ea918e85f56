/* Usage: fuzz-test [ROUNDS [SEED]]
 * Damages descriptions, lines of assembly and records. Each must be refused with a message, or give
 * a description that can be used in full; the sanitizers watch. */
#include "support/arena.h"
#include "support/bits.h"
#include "tool/import/import.h"
#include "tool/show.h"
#include "unit/desc/load.h"

enum { DEFAULT_ROUNDS = 1500, ROUNDS_PER_WHOLE_FILE = 50, LINES_PER_ROUND = 20, MOST_GROWTH = 512 };

/* Small, so that the rounds are quick, and with every statement. */
static const char sample[] = HEADER(
    "instruction-set wasm") "registers r f\n"
                            "insn rot T:+r S:r N:u6 M:0..63 bytes=4 record=R facility=A,B "
                            "flags=selected-zero:64\n"
                            "insn rot. T:+r S:r N:u6 M:-4..9*2 bytes=4 flags=result-sign:32 "
                            "sets-carry\n"
                            "insn get T:=r at:+s14*4(x,b) to:label:s16*2 bytes=6 loads branches\n"
                            "alias shl a b n = rot a b 64-n%64 2*n+b\nalias cut a 3 m = rot. a "
                            "base(m) begin(m) end(m)\n"
                            "meaning rotate width=32 to=T a=$2 b=N:u6 begin=32+M end=63-N "
                            "combine=xor when=M&1=1 for rot\n"
                            "meaning subtract to=T written=0xff00 a=-1 b=S:s16<<16\n  for rot.\n"
                            "meaning extend to=$1 a=memory:s8 for get\nset N:u3 "
                            "flags=logical-add:8 for rot.\n"
                            "pipeline order=in-order issue-width=2 load-latency=3\nunit A 2\nunit "
                            "B 1\nbypasses x y\n"
                            "timing latency=2,3 micro-ops=2 group=alone uses=A|B*2@1,B "
                            "advance=1,-1 bypass-out=x,y "
                            "bypass-in=-,x|y for rot get\nfuse rot with get rot.\nremove "
                            "shl\nend\n";

struct fuzzer {
  struct random random;
  unsigned long rounds, accepted, refused;
  FILE *sink;
};

static size_t damage_once(struct random *random, char *bytes, size_t size) {
  static const char *const pieces[] = {"0",
                                       "64",
                                       "65",
                                       "-1",
                                       "0x8000000000000000",
                                       "99999999999999999999",
                                       "$9",
                                       " ",
                                       "\n",
                                       "\r",
                                       ",",
                                       ":",
                                       "=",
                                       "*",
                                       "(",
                                       ")",
                                       "|",
                                       "@",
                                       "%",
                                       "-",
                                       "+",
                                       " for ",
                                       "..",
                                       "<<",
                                       "\xff",
                                       "%s%n"};
  const size_t at = random_below(random, size + 1);
  const size_t from = random_below(random, size + 1);
  size_t removed = random_below(random, 2) ? 0 : random_below(random, 8);
  removed = at + removed > size || random_below(random, 60) == 0 ? size - at : removed;
  char piece[48] = {(char)random_next(random)};
  size_t length = random_below(random, 2);
  if (random_below(random, 2)) {
    length = stpcpy(piece, pieces[random_below(random, COUNT_OF(pieces))]) - piece;
  } else if (random_below(random, 2)) {
    length = random_below(random, size - from < sizeof piece ? size - from + 1 : sizeof piece);
    memcpy(piece, bytes + from, length);
  }
  memmove(bytes + at + length, bytes + at + removed, size - at - removed);
  memcpy(bytes + at, piece, length);
  return size - removed + length;
}

/* In a block of exactly its size, and `padding` zeros, so that reading past it shows. */
static char *damage(struct random *random, const char *bytes, size_t *size, size_t padding) {
  char *work = memcpy(malloc(*size + MOST_GROWTH), bytes, *size);
  for (uint64_t count = 1 + random_below(random, 3); count; count--)
    *size = damage_once(random, work, *size);
  char *exact = memcpy(calloc(*size + padding + !*size, 1), work, *size);
  free(work);
  return exact;
}

static void use_in_full(struct fuzzer *fuzzer, const struct desc *desc) {
  show_summary(fuzzer->sink, desc);
  for (size_t i = 0; i < desc_insn_count(desc); i++) {
    const struct desc_insn *insn = desc_insn_at(desc, i);
    struct desc_inputs inputs = {.memory = random_edgy(&fuzzer->random)};
    struct desc_outputs outputs;
    for (unsigned j = 0; j < DESC_MAX_OPERANDS; j++)
      inputs.operands[j] = random_edgy(&fuzzer->random);
    if (desc_evaluate(insn, &inputs, &outputs))
      CHECK(outputs.condition >= -1 && outputs.condition <= 3);
    show_insn(fuzzer->sink, desc, insn);
  }
  desc_identify(desc, "cut 1,3,8(2)");
  desc_identify(desc, "shl 1,2,-9223372036854775808");
}

static void fuzz_text(struct fuzzer *fuzzer, struct desc_text text, const char *isa) {
  char *bytes = damage(&fuzzer->random, text.bytes, &text.size, 0);
  const struct desc_text file = {"test.desc", bytes, text.size};
  const struct desc_request request = {.isa = isa, .cpu = "z14"};
  struct desc_error error = {""};
  struct desc *desc = desc_load_texts(&request, &file, 1, &error);
  free(bytes);
  if (desc)
    use_in_full(fuzzer, desc);
  else
    CHECK(strstr(error.message, ".desc:") != NULL);
  ++*(desc ? &fuzzer->accepted : &fuzzer->refused);
  desc_free(desc);
}

static void fuzz_descriptions(struct fuzzer *fuzzer) {
  static const char *const files[] = {"z.desc", "z-supplement.desc", "z14.desc", "e500mc.desc"};
  desc_free(load("wasm", NULL, sample));
  for (unsigned long round = 0; round < fuzzer->rounds; round++) {
    fuzz_text(fuzzer, (struct desc_text){"", sample, strlen(sample)}, "wasm");
    if (round % ROUNDS_PER_WHOLE_FILE == 0)
      fuzz_text(fuzzer, *built_in(files[random_below(&fuzzer->random, COUNT_OF(files))]), "z");
  }
}

static void fuzz_assembly(struct fuzzer *fuzzer) {
  static const char *const lines[] = {"rlwinm %r3,4,32-8,0xff0", "ld 9,x@l(9)", "la 3,-8(1)",
                                      "beq+ 7,.L3", "pld 3,8(1,2),1"};
  struct desc *desc = load("power", NULL, NULL);
  for (unsigned long round = 0; round < fuzzer->rounds * LINES_PER_ROUND; round++) {
    const char *line = lines[round % COUNT_OF(lines)];
    size_t size = strlen(line);
    char *text = damage(&fuzzer->random, line, &size, 1);
    const struct desc_match match = desc_identify(desc, text);
    CHECK(match.insn || !match.fits);
    ++*(match.fits ? &fuzzer->accepted : &fuzzer->refused);
    free(text);
  }
  desc_free(desc);
}

/* A random member of an object or an array, with its key or index; null if there is none. */
static json_t *pick(struct random *random, json_t *parent, const char **key, size_t *index) {
  const size_t count = json_object_size(parent) + json_array_size(parent);
  *index = count ? random_below(random, count) : 0;
  void *member = json_object_iter(parent);
  for (size_t i = 0; member && i < *index; i++)
    member = json_object_iter_next(parent, member);
  *key = json_object_iter_key(member);
  return member ? json_object_iter_value(member) : json_array_get(parent, *index);
}

/* Walks down from the root; returns the value that it stops at, and its parent. */
static json_t *wander(struct random *random, json_t **parent, const char **key, size_t *index) {
  json_t *value = pick(random, *parent, key, index);
  while (json_object_size(value) + json_array_size(value) && random_below(random, 8)) {
    *parent = value;
    value = pick(random, *parent, key, index);
  }
  return value;
}

static void damage_records(struct random *random, json_t *root) {
  const char *key = NULL;
  size_t index = 0;
  json_t *parent = root;
  json_t *other = json_deep_copy(wander(random, &parent, &key, &index));
  if (random_below(random, 3) == 0) {
    json_decref(other);
    other = json_integer((json_int_t)random_edgy(random));
  } else if (json_is_string(other) && random_below(random, 2)) {
    size_t size = json_string_length(other);
    char *text = damage(random, json_string_value(other), &size, 1);
    json_string_set_nocheck(other, text);
    free(text);
  }
  parent = root;
  wander(random, &parent, &key, &index);
  if (key)
    json_object_set_new(parent, key, other);
  else
    json_array_set_new(parent, index, other);
}

static void fuzz_records(struct fuzzer *fuzzer) {
  char path[4096];
  snprintf(path, sizeof path, "%s/testsuite/desc/records.json", getenv("srcdir") ?: ".");
  json_t *records = json_load_file(path, 0, NULL);
  for (unsigned long round = 0; CHECK(records) && round < fuzzer->rounds; round++) {
    json_t *root = json_deep_copy(records);
    for (uint64_t count = 1 + random_below(&fuzzer->random, 4); count; count--)
      damage_records(&fuzzer->random, root);
    struct arena *arena = arena_create();
    struct desc_text *files = NULL;
    struct desc_error error = {""};
    const size_t count = import_descriptions(arena, root, "test.json", "LLVM", &files, &error);
    CHECK(count || strncmp(error.message, "test.json: ", strlen("test.json: ")) == 0);
    ++*(count ? &fuzzer->accepted : &fuzzer->refused);
    arena_destroy(arena);
    json_decref(root);
    if (*test_failures())
      break;
  }
  json_decref(records);
}

static void run(struct fuzzer *fuzzer, void (*fuzz)(struct fuzzer *), const char *name) {
  const unsigned before = *test_failures();
  fuzzer->accepted = fuzzer->refused = 0;
  fuzz(fuzzer);
  CHECK(fuzzer->accepted && fuzzer->refused);
  printf("%s: %s, %lu accepted and %lu refused\n", *test_failures() == before ? "PASS" : "FAIL",
         name, fuzzer->accepted, fuzzer->refused);
}

int main(int argc, char **argv) {
  struct fuzzer fuzzer = {.rounds = argc > 1 ? strtoul(argv[1], NULL, 10) : DEFAULT_ROUNDS,
                          .random = {argc > 2 ? strtoull(argv[2], NULL, 10) : 1},
                          .sink = fopen("/dev/null", "w")};
  run(&fuzzer, fuzz_descriptions, "descriptions");
  run(&fuzzer, fuzz_assembly, "lines of assembly");
  run(&fuzzer, fuzz_records, "records");
  fclose(fuzzer.sink);
  return test_status();
}
