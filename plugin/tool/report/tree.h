/* Finds the ELF files and archives for POWER and z in a tree. */
#ifndef ISAOPT_TOOL_REPORT_TREE_H
#define ISAOPT_TOOL_REPORT_TREE_H

#include "report/binary.h"

#include <sys/stat.h>

struct found_binary {
  const char *path;
  const char *name; /* From the top of the tree. That of a single file has no folder. */
  dev_t device;
  ino_t inode;
  struct binary content;
};

struct binary_list {
  struct found_binary *items;
  size_t count;
};

/* Adds them in the order of their names, and follows no link but `path` itself. Names each file
 * that cannot be read on the standard error, and goes on. */
bool tree_read(struct arena *arena, const char *path, struct binary_list *list);

#endif
