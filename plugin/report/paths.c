#include "report/paths.h"

const char *path_in_full(struct arena *arena, const char *directory, const char *file) {
  char *parts = arena_format(arena, "%s/%s", *file == '/' ? "" : directory, file);
  char *const path = arena_alloc(arena, strlen(parts) + 2), *end = path;
  for (const char *part; (part = strsep(&parts, "/"));) {
    if (strcmp(part, "..") == 0 && end > path)
      *(end = strrchr(path, '/')) = '\0';
    else if (*part && strcmp(part, ".") != 0)
      end = stpcpy(stpcpy(end, "/"), part);
  }
  return path;
}
