/* The `isaopt` command. */
#include "support/bits.h"
#include "tool/command.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct command {
  const char *name;
  int (*run)(int argc, char **argv);
  const char *arguments, *summary;
};

static const struct command commands[] = {
    {"report", report_command,
     "[--format text|json|html] [--output FILE]... [--top N] [--edits] [--target NAME]\n"
     "  {[--package NAME] DIR... [--binaries PATH]... [--baseline PATH]... [--symbols PATH]...}...",
     "sum up a build that was given -fplugin-arg-isaopt-report=DIR"},
    {"compare", compare_command, "[--top N] OLD.json NEW.json",
     "print what differs between the reports of two builds"},
    {"edited", edited_command, "[--before VERSION] [--description NAME] [--names] PATH...",
     "list the binaries that isaopt edited, as those to rebuild after a fix"},
    {"bisect", bisect_command, "[--dir DIR] -- COMMAND [ARGUMENT]...",
     "find the one edit that makes a build fail; it needs -fplugin-arg-isaopt-bisect=DIR"},
    {"show", show_command,
     "[--cpu CPU] [--isa SET] [--desc FILE]... [--block FILE | INSTRUCTION...]",
     "print what is known of an instruction, a line of assembly, or a CPU"},
    {"verify", verify_command, "[--seed N] [--quick]",
     "test the rules that the passes reason by against exact arithmetic"},
    {"import", import_command, "[--release NAME] [--output DIR] RECORDS.json...",
     "write descriptions from the output of llvm-tblgen --dump-json"},
};

static void print_usage(FILE *out, const struct command *command) {
  fprintf(out, "Usage: isaopt %s %s\n", command->name, command->arguments);
}

static void print_help(FILE *out) {
  fputs("Usage: isaopt COMMAND [ARGUMENT]...\n\n", out);
  for (size_t i = 0; i < COUNT_OF(commands); i++)
    fprintf(out, "  %-9s %s\n", commands[i].name, commands[i].summary);
  fputs("\n'isaopt COMMAND --help' gives a command's arguments; 'isaopt --version' the release.\n",
        out);
}

static bool asks_for_help(const char *argument) {
  return argument && (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0);
}

static int run_command(const struct command *command, int argc, char **argv) {
  if (asks_for_help(argv[1])) {
    print_usage(stdout, command);
    printf("  %s\n", command->summary);
    return EXIT_SUCCESS;
  }
  const int status = command->run(argc, argv);
  if (status == EXIT_USAGE)
    print_usage(stderr, command);
  return status;
}

static int run(int argc, char **argv) {
  const char *name = argc > 1 ? argv[1] : "";
  if (asks_for_help(name) || strcmp(name, "help") == 0) {
    print_help(stdout);
    return EXIT_SUCCESS;
  }
  if (strcmp(name, "--version") == 0) {
    puts("isaopt " PACKAGE_VERSION);
    return EXIT_SUCCESS;
  }
  for (size_t i = 0; i < COUNT_OF(commands); i++)
    if (strcmp(name, commands[i].name) == 0)
      return run_command(&commands[i], argc - 1, argv + 1);
  if (argc > 1)
    fprintf(stderr, "isaopt: '%s' is not a command\n", name);
  print_help(stderr);
  return EXIT_USAGE;
}

int main(int argc, char **argv) {
  const int status = run(argc, argv);
  if (fflush(stdout) == 0 && !ferror(stdout))
    return status;
  perror("isaopt: standard output");
  return EXIT_FAILURE;
}
