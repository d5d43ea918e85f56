/* `isaopt show`. Without --isa or --cpu it looks in every instruction set. */
#include "desc/line.h"
#include "support/arena.h"
#include "support/bits.h"
#include "tool/command.h"
#include "tool/show-block.h"
#include "tool/show.h"

#include <getopt.h>
#include <stdlib.h>

static const char *const built_in_sets[] = {"power", "z", "wasm"};

struct shelf {
  struct desc *descs[COUNT_OF(built_in_sets)];
  size_t count;
};

static bool load_shelf(struct shelf *shelf, struct desc_request request) {
  const char *const *sets = request.isa ? (const char *const[]){request.isa} : built_in_sets;
  const size_t set_count = request.isa ? 1 : COUNT_OF(built_in_sets);
  for (size_t i = 0; i < set_count; i++) {
    struct desc_error error;
    request.isa = sets[i];
    struct desc *desc = desc_load(&request, &error);
    if (!desc) {
      fprintf(stderr, "isaopt: %s\n", error.message);
      return false;
    }
    if (request.cpu && !desc_cpu(desc))
      desc_free(desc);
    else
      shelf->descs[shelf->count++] = desc;
  }
  if (!shelf->count)
    fprintf(stderr, "isaopt: there is no model of '%s'; isaopt(1) lists the CPUs\n", request.cpu);
  return shelf->count > 0;
}

static bool show_forms(const struct desc *desc, const char *mnemonic) {
  const struct desc_insn *first = desc_find(desc, mnemonic);
  if (first && !same_word(first->mnemonic, mnemonic))
    printf("%s is an alias of %s\n", mnemonic, first->mnemonic);
  for (size_t i = 0; first && i < desc_insn_count(desc); i++)
    if (desc_insn_at(desc, i)->mnemonic == first->mnemonic)
      show_insn(stdout, desc, desc_insn_at(desc, i));
  return first != NULL;
}

static bool show_line(const struct desc *desc, const char *line) {
  const struct desc_match match = desc_identify(desc, line);
  if (!match.insn)
    return false;
  printf("%s is ", line);
  show_match(stdout, &match);
  fputs("writes:", stdout);
  show_footprint(stdout, desc_writes(&match));
  fputs("\nreads:", stdout);
  show_footprint(stdout, desc_reads(&match));
  putchar('\n');
  show_insn(stdout, desc, match.insn);
  return true;
}

static bool show_argument(const struct shelf *shelf, const char *text) {
  const bool has_operands = strpbrk(text, " \t") != NULL;
  bool is_found = false;
  for (size_t i = 0; i < shelf->count; i++)
    is_found |= (has_operands ? show_line : show_forms)(shelf->descs[i], text);
  if (!is_found)
    fprintf(stderr, "isaopt: '%s' is not a known instruction%s\n", text,
            has_operands ? ", or has other operands" : "");
  return is_found;
}

static int show(const struct desc_request *request, const char *block, char **texts,
                int text_count) {
  if (block && (!request->cpu || text_count))
    return EXIT_USAGE;
  struct shelf shelf = {0};
  const bool is_loaded = load_shelf(&shelf, *request);
  bool is_good = is_loaded && (!block || show_blocks(shelf.descs[0], block));
  for (int i = 0; is_loaded && i < text_count; i++) {
    fputs(i ? "\n" : "", stdout);
    is_good &= show_argument(&shelf, texts[i]);
  }
  for (size_t i = 0; i < shelf.count; i++) {
    if (is_loaded && !text_count && !block)
      show_summary(stdout, shelf.descs[i]);
    desc_free(shelf.descs[i]);
  }
  return is_good ? EXIT_SUCCESS : EXIT_FAILURE;
}

int show_command(int argc, char **argv) {
  static const struct option options[] = {{"cpu", required_argument, NULL, 'c'},
                                          {"isa", required_argument, NULL, 'i'},
                                          {"desc", required_argument, NULL, 'd'},
                                          {"block", required_argument, NULL, 'b'},
                                          {0}};
  struct arena *arena = arena_create();
  const char **paths = ARENA_NEW(arena, const char *, argc);
  struct desc_request request = {.paths = paths};
  const char *block = NULL;
  int option = 0;
  while ((option = getopt_long(argc, argv, "", options, NULL)) != -1 && option != '?') {
    if (option == 'd')
      paths[request.path_count++] = optarg;
    else if (option == 'b')
      block = optarg;
    else
      *(option == 'c' ? &request.cpu : &request.isa) = optarg;
  }
  const int status =
      option == '?' ? EXIT_USAGE : show(&request, block, argv + optind, argc - optind);
  arena_destroy(arena);
  return status;
}
