/* The commands of the `isaopt` tool. Each takes its own name as argv[0] and returns the exit
 * status. To add one, declare it here and give it a row in main.c. */
#ifndef ISAOPT_TOOL_COMMAND_H
#define ISAOPT_TOOL_COMMAND_H

enum { EXIT_USAGE = 2 }; /* On this status, main prints the command's usage. */

int bisect_command(int argc, char **argv);
int compare_command(int argc, char **argv);
int edited_command(int argc, char **argv);
int import_command(int argc, char **argv);
int report_command(int argc, char **argv);
int show_command(int argc, char **argv);
int verify_command(int argc, char **argv);

#endif
