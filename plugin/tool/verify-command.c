/* `isaopt verify`. */
#include "tool/command.h"
#include "tool/verify/verify.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <stdlib.h>

static bool read_seed(const char *text, unsigned long *seed) {
  char *end = NULL;
  errno = 0;
  *seed = strtoul(text, &end, 10);
  if (isdigit((unsigned char)*text) && !*end && !errno)
    return true;
  fprintf(stderr, "isaopt: the seed '%s' is not a whole number in range\n", text);
  return false;
}

int verify_command(int argc, char **argv) {
  static const struct option options[] = {
      {"seed", required_argument, NULL, 's'}, {"quick", no_argument, NULL, 'q'}, {0}};
  unsigned long seed = 1;
  bool quick = false;
  int option = 0;
  while ((option = getopt_long(argc, argv, "", options, NULL)) != -1) {
    if (option == '?' || (option == 's' && !read_seed(optarg, &seed)))
      return EXIT_USAGE;
    quick |= option == 'q';
  }
  if (optind < argc)
    return EXIT_USAGE;
  return verify_all(seed, quick) ? EXIT_SUCCESS : EXIT_FAILURE;
}
