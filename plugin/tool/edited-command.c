/* `isaopt edited`. */
#include "tool/command.h"
#include "tool/report/summary.h"

#include <ctype.h>
#include <getopt.h>
#include <stdlib.h>

struct filter {
  const char *before, *description; /* Or null. */
  bool prints_only_names;
};

/* A whole MD5 sum matches the half that a stamp holds. */
static bool names_description(const char *name, const struct stamp *stamp) {
  return strcasecmp(basename(name), stamp->description) == 0 ||
         (*stamp->digest && strncasecmp(name, stamp->digest, strlen(stamp->digest)) == 0);
}

static bool passes(const struct filter *filter, const struct binary *binary) {
  for (const struct stamp *stamp = binary->stamps; stamp < binary->stamps + binary->stamp_count;
       stamp++)
    if ((!filter->before || strverscmp(stamp->version, filter->before) < 0) &&
        (!filter->description || names_description(filter->description, stamp)))
      return true;
  return false;
}

static void print_file(const struct filter *filter, const struct found_binary *found) {
  print_plainly(stdout, found->path);
  for (size_t i = 0; !filter->prints_only_names && i < found->content.stamp_count; i++) {
    const struct stamp *stamp = &found->content.stamps[i];
    const char *const parts[] = {
        i ? ", " : ": ", stamp->version, " ", stamp->description, " (", stamp->digest, ")"};
    for (size_t j = 0; j < sizeof parts / sizeof *parts; j++)
      print_plainly(stdout, parts[j]);
  }
  putchar('\n');
}

/* A separate debug file keeps the stamp, and has no code to rebuild. */
static bool list_tree(const struct filter *filter, const char *path) {
  struct arena *arena = arena_create();
  struct binary_list list = {0};
  const bool is_sound = tree_read(arena, path, &list);
  for (size_t i = 0; i < list.count; i++)
    if (list.items[i].content.code_bytes && passes(filter, &list.items[i].content))
      print_file(filter, &list.items[i]);
  arena_destroy(arena);
  return is_sound;
}

int edited_command(int argc, char **argv) {
  static const struct option options[] = {{"before", required_argument, NULL, 'b'},
                                          {"description", required_argument, NULL, 'd'},
                                          {"names", no_argument, NULL, 'l'},
                                          {0}};
  struct filter filter = {0};
  for (int option; (option = getopt_long(argc, argv, "l", options, NULL)) != -1;) {
    if (option == '?')
      return EXIT_USAGE;
    filter.before = option == 'b' ? optarg : filter.before;
    filter.description = option == 'd' ? optarg : filter.description;
    filter.prints_only_names |= option == 'l';
  }
  if (filter.before && !isdigit((unsigned char)*filter.before)) {
    fprintf(stderr, "isaopt: --before needs a version such as " PACKAGE_VERSION ", not '%s'\n",
            filter.before);
    return EXIT_USAGE;
  }
  if (optind == argc)
    return EXIT_USAGE;
  bool is_sound = true;
  for (; optind < argc; optind++)
    is_sound &= list_tree(&filter, argv[optind]);
  return is_sound ? EXIT_SUCCESS : EXIT_FAILURE;
}
