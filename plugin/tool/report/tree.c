#include "tool/report/tree.h"

#include <errno.h>
#include <fts.h>

static int by_name(const FTSENT **a, const FTSENT **b) {
  return strcmp((*a)->fts_name, (*b)->fts_name);
}

static const char *add_file(struct arena *arena, const char *top, const FTSENT *entry,
                            struct binary_list *list) {
  struct found_binary found = {.device = entry->fts_statp->st_dev,
                               .inode = entry->fts_statp->st_ino};
  const char *problem = binary_read(arena, entry->fts_path, &found.content);
  if (problem || !found.content.target)
    return problem;
  found.path = arena_format(arena, "%s", entry->fts_path);
  found.name = entry->fts_level ? found.path + strlen(top) : basename(found.path);
  found.name += *found.name == '/';
  ARENA_APPEND(arena, list->items, list->count) = found;
  return NULL;
}

static bool complain(const char *path, const char *problem) {
  if (problem)
    fprintf(stderr, "isaopt: %s: %s\n", path, problem);
  return !problem;
}

bool tree_read(struct arena *arena, const char *path, struct binary_list *list) {
  FTS *tree =
      fts_open((char *[]){(char *)path, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, by_name);
  if (!tree)
    return complain(path, strerror(errno));
  bool is_sound = true;
  for (const FTSENT *entry; (entry = fts_read(tree));) {
    const int kind = entry->fts_info;
    if (kind == FTS_F)
      is_sound &= complain(entry->fts_path, add_file(arena, path, entry, list));
    else if (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS)
      is_sound &= complain(entry->fts_path, strerror(entry->fts_errno));
    else if (kind == FTS_SLNONE && !entry->fts_level)
      is_sound &= complain(entry->fts_path, strerror(ENOENT));
  }
  fts_close(tree);
  return is_sound;
}
