/* `isaopt bisect`. */
#include "tool/bisect/search.h"
#include "tool/command.h"

#include <getopt.h>
#include <stdlib.h>

int bisect_command(int argc, char **argv) {
  static const struct option options[] = {{"dir", required_argument, NULL, 'd'}, {0}};
  const char *folder = "isaopt-bisect";
  for (int option; (option = getopt_long(argc, argv, "+", options, NULL)) != -1; folder = optarg)
    if (option != 'd' || !*optarg)
      return EXIT_USAGE;
  if (optind == argc)
    return EXIT_USAGE;
  struct arena *arena = arena_create();
  struct trials trials;
  const bool is_found =
      trials_open(&trials, arena, folder, argv + optind) && search_for_edit(&trials, arena);
  trials_close(&trials);
  arena_destroy(arena);
  return is_found ? EXIT_SUCCESS : EXIT_FAILURE;
}
