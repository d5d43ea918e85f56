/* A bad file gives its name, the line and the cause. An untidy one reads as a clean one does. */
#include "support/arena.h"
#include "support/bits.h"
#include "tool/show.h"
#include "unit/desc/load.h"

#include <ctype.h>

#define CHANGES HEADER("changes power")

static void check_refused(const char *text, const char *start) {
  struct desc_error error = {"no error"};
  desc_free(try_load("power", "power9", text, &error));
  if (strncmp(error.message, start, strlen(start)) != 0)
    CHECK_STRING(error.message, start);
}

static void errors_say_where_and_why(void) {
  static const char *const examples[][2] = {
      {"", "test.desc:1: a description begins with 'isaopt-description 1'"},
      {"# new\nisaopt-description 2\n", "test.desc:2: this release reads format 1, not 2"},
      {"\xff\xfei", "test.desc:1: byte 0xff is not printable ASCII"},
      {HEADER("remove add"), "test.desc:2: expected 'changes SET [CPUS]'"},
      {HEADER("changes ppc"), "test.desc:2: there is no instruction set 'ppc'"},
      {HEADER("changes power powr9"), "test.desc:2: there is no model of 'powr9'"},
      {HEADER("cpu power power9") "unit A 1\n", "test.desc:3: the file is cut off"},
      {HEADER("changes z") "\r\nremove add\n", "test.desc:4: 'add' is not an instruction of z"},
      {CHANGES "delete add", "test.desc:3: 'delete' is not a statement"},
      {CHANGES "timing uses=ALX for add", "test.desc:3: unit 'ALX' is not declared"},
      {CHANGES "timing latency=2.5 for add", "test.desc:3: '2.5' is not a number from 0 to 1000"},
      {CHANGES "timing latency=1,1,1,1,1 for add", "test.desc:3: the list may hold at most 4"},
      {CHANGES "timing speed=1 for add", "test.desc:3: 'speed' is not one of: latency, "},
      {CHANGES "timing latency=1 add", "test.desc:3: the 'timing' before this point needs 'for'"},
      {CHANGES "timing latency=1 for sldi", "test.desc:3: 'sldi' is an alias; name its"},
      {CHANGES "for add", "test.desc:3: 'for' must follow"},
      {CHANGES "set XY:u3 for rldicl", "test.desc:3: 'XY:u3' names no operand of 'rldicl'"},
      {CHANGES "set SH:u99 for rldicl", "test.desc:3: 'u99' is neither"},
      {CHANGES "set SH:gprc for rldicl", "test.desc:3: 'gprc' is not the same kind"},
      {CHANGES "set flags=result-sign for add", "test.desc:3: flags 'result-sign' need a width"},
      {CHANGES "insn new A:gprc", "test.desc:3: 'new' needs its size"},
      {CHANGES "meaning add to=$1 a=$2 for add", "test.desc:3: 'add' needs b="},
      {CHANGES "meaning copy to=$1 a=$4 for add", "test.desc:3: 'a=$4' is malformed"},
      {CHANGES "alias new A = add A A", "test.desc:3: 'add' is not an instruction with 2 operands"},
      {CHANGES "alias new A = add A A B", "test.desc:3: 'B' is not a sum"},
  };
  for (size_t i = 0; i < COUNT_OF(examples); i++)
    check_refused(examples[i][0], examples[i][1]);
}

/* `format` takes the number of each repetition. */
static void check_limit(const char *head, const char *format, unsigned count, const char *cause) {
  char *text = NULL;
  size_t size = 0;
  FILE *out = open_memstream(&text, &size);
  fprintf(out, CHANGES "%s", head);
  for (unsigned i = 0; i < count; i++)
    fprintf(out, format, i);
  fclose(out);
  struct desc_error error = {"no error"};
  desc_free(try_load("power", NULL, text, &error));
  if (!strstr(error.message, cause))
    CHECK_STRING(error.message, cause);
  free(text);
}

static void limits_are_kept(void) {
  check_limit("remove ", "%010u", 500, "at most 4096 bytes");
  check_limit("registers", " r%u", 600, "at most 512 words");
  check_limit("insn new", " o%u:u1", 9, "at most 8 operands");
  check_limit("", "unit u%u 1\n", 65, "at most 64 units");
  check_limit("", "insn same bytes=4 record=%u\n", 33, "at most 32 forms");
  check_limit("", "insn new%u bytes=4\n", 20000, "at most 40000 names");
  check_limit("", "set bytes=4 for add or xor and # %u\n", 26000, "at most 200000 settings");
}

static void unreadable_files_are_named(void) {
  static const char *const examples[][2] = {
      {"no such.desc", "no such.desc: No such file or directory"},
      {".", ".: Is a directory"},
      {"/dev/zero", "/dev/zero: a description may hold at most 4 MiB"},
  };
  for (size_t i = 0; i < COUNT_OF(examples); i++) {
    const struct desc_request request = {.isa = "z", .paths = examples[i], .path_count = 1};
    struct desc_error error;
    CHECK(!desc_load(&request, &error));
    CHECK_STRING(error.message, examples[i][1]);
  }
}

static char *shown_in_full(const char *isa, const char *cpu, const char *text) {
  struct desc *desc = load(isa, cpu, text);
  char *shown = NULL;
  size_t size = 0;
  FILE *out = open_memstream(&shown, &size);
  for (size_t i = 0; i < desc_insn_count(desc); i++)
    show_insn(out, desc, desc_insn_at(desc, i));
  fclose(out);
  desc_free(desc);
  return shown;
}

/* With a byte-order mark, in capitals, with CRLF, blank lines and tabs, and no last newline. */
static const char *untidy(struct arena *arena, const struct desc_text *text) {
  char *copy = arena_alloc(arena, 8 * text->size);
  char *out = stpcpy(copy, "\xef\xbb\xbf");
  for (const char *at = text->bytes; at[1]; at++) {
    if (*at == '\n' || *at == ' ')
      out = stpcpy(out, *at == '\n' ? " \r\n\r\n " : "\t ");
    else
      *out++ = (char)toupper(*at);
  }
  return copy;
}

static void untidy_files_read_the_same(void) {
  static const char *const files[] = {"power.desc", "power-supplement.desc", "power10.desc"};
  struct arena *arena = arena_create();
  char *clean = shown_in_full("power", "power10", NULL);
  for (size_t i = 0; i < COUNT_OF(files); i++) {
    char *shown = shown_in_full("power", "power10", untidy(arena, built_in(files[i])));
    CHECK(strcasecmp(shown, clean) == 0);
    free(shown);
  }
  free(clean);
  arena_destroy(arena);
}

int main(void) {
  RUN(errors_say_where_and_why);
  RUN(limits_are_kept);
  RUN(unreadable_files_are_named);
  RUN(untidy_files_read_the_same);
  return test_status();
}
