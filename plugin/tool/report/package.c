#include "tool/report/package.h"

#include "report/paths.h"
#include "support/bits.h"

#include <fnmatch.h>

/* What Autoconf, CMake, Meson and Kbuild compile, or link, to learn about the compiler. */
static const char *const probes[] = {
    "*/conftest.*",
    "*/conftest[0-9]*.*",
    "*/CMakeFiles/CMakeTmp/*",
    "*/CMakeFiles/CMakeScratch/*",
    "*/CMakeFiles/*/CompilerId*/*",
    "*/meson-private/*",
    "/dev/null",
};

void names_add(struct arena *arena, struct names *names, const char *name) {
  for (size_t i = 0; i < names->count; i++)
    if (strcmp(names->items[i], name) == 0)
      return;
  if (*name)
    ARENA_APPEND(arena, names->items, names->count) = name;
}

/* CMake keeps some probes' sources among its own files, so the folder of the run counts too. */
static bool is_probe(struct arena *arena, const struct record_unit *unit) {
  const char *source = path_in_full(arena, unit->directory, unit->source);
  const char *folder = arena_format(arena, "%s/", unit->directory);
  for (size_t i = 0; i < COUNT_OF(probes); i++)
    if (fnmatch(probes[i], source, 0) == 0 || fnmatch(probes[i], folder, 0) == 0)
      return true;
  return false;
}

void package_list_targets(const struct package *package, struct names *targets) {
  const struct record_set *records = &package->records;
  for (size_t i = 0; i < records->unit_count; i++)
    if (!is_probe(records->arena, &records->units[i]))
      names_add(records->arena, targets, records->units[i].target);
  for (size_t i = 0; i < package->binaries.count; i++)
    if (package->binaries.items[i].content.code_bytes)
      names_add(records->arena, targets, package->binaries.items[i].content.target);
}

static bool holds(const char *folder, const char *path) {
  const size_t length = strlen(folder);
  return strncmp(folder, path, length) == 0 && path[length] == '/';
}

void narrow_root(char *root, const char *path) {
  while (*root && !holds(root, path))
    *strrchr(root, '/') = '\0';
}

static const char *root_of(struct arena *arena, const struct build *build) {
  if (!build->unit_count)
    return "";
  char *root = (char *)path_in_full(arena, build->units[0]->directory, ".");
  for (size_t i = 0; i < build->unit_count; i++)
    narrow_root(root, path_in_full(arena, build->units[i]->directory, build->units[i]->source));
  return root;
}

const char *build_file_name(const struct build *build, const struct record_unit *unit,
                            const char *file) {
  const char *path = path_in_full(build->package->records.arena, unit->directory, file);
  return *build->root && holds(build->root, path) ? path + strlen(build->root) + 1 : path;
}

static struct binary with_symbols(const struct package *package, struct binary binary) {
  const struct binary_list *lists[] = {&package->binaries, &package->baseline, &package->symbols};
  for (size_t i = 0; i < COUNT_OF(lists) && binary.build_id; i++) {
    for (size_t j = 0; j < lists[i]->count && !binary.has_symbols; j++) {
      struct binary other = lists[i]->items[j].content;
      if (!other.has_symbols || !other.build_id || strcmp(other.build_id, binary.build_id) != 0)
        continue;
      other.code_bytes = binary.code_bytes;
      other.stamps = binary.stamps;
      other.stamp_count = binary.stamp_count;
      binary = other;
    }
  }
  return binary;
}

static const struct binary *baseline_of(const struct package *package,
                                        const struct found_binary *found) {
  for (size_t i = 0; i < package->baseline.count; i++) {
    const struct found_binary *other = &package->baseline.items[i];
    if (strcmp(other->name, found->name) == 0 &&
        strcmp(other->content.target, found->content.target) == 0) {
      const struct binary whole = with_symbols(package, other->content);
      return ARENA_COPY(package->records.arena, &whole, 1);
    }
  }
  return NULL;
}

static bool is_second_name(const struct binary_list *list, const struct found_binary *found) {
  for (const struct found_binary *other = list->items; other < found; other++)
    if (other->inode == found->inode && other->device == found->device)
      return true;
  return false;
}

struct build package_build(const struct package *package, const char *target) {
  struct arena *arena = package->records.arena;
  struct build build = {.package = package};
  for (size_t i = 0; i < package->records.unit_count; i++) {
    const struct record_unit *unit = &package->records.units[i];
    if (strcmp(unit->target, target) != 0)
      continue;
    if (unit->stage == RECORD_LINK)
      ARENA_APPEND(arena, build.links, build.link_count) = unit;
    else if (is_probe(arena, unit))
      build.probe_count++;
    else
      ARENA_APPEND(arena, build.units, build.unit_count) = unit;
  }
  build.root = root_of(arena, &build);
  for (size_t i = 0; i < package->binaries.count; i++) {
    const struct found_binary *found = &package->binaries.items[i];
    if (found->content.code_bytes && strcmp(found->content.target, target) == 0 &&
        !is_second_name(&package->binaries, found))
      ARENA_APPEND(arena, build.shipped, build.shipped_count) = (struct shipped){
          found->name, with_symbols(package, found->content), baseline_of(package, found)};
  }
  return build;
}
