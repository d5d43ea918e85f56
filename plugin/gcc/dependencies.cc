/* The code depends on files that the preprocessor never reads. A cache hashes the preprocessor's
 * output, or only the files that its line markers or -MD name, so each goes in all three. */
#include "gcc/builds.h"

#include "cpplib.h"
#include "md5.h"

#include <dlfcn.h>

/* Only the C family has these, and only it calls back. GCC installs no header for the last. */
extern cpp_reader *parse_in;
void pp_file_change(const line_map_ordinary *map);
void deps_add_dep(class mkdeps *deps, const char *path);

namespace {

/* No token follows before GCC's own next marker, so the name reaches no debug information. */
void print_line_marker(const char *name) {
  pp_file_change(linemap_check_ordinary(linemap_add(line_table, LC_RENAME, false, name, 0)));
}

void depend_on(const char *path) {
  /* A pipe can be read only once. A missing description is reported where it is needed. */
  struct stat status;
  FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : nullptr;
  if (!file)
    return;
  if (mkdeps *deps = cpp_get_deps(parse_in))
    deps_add_dep(deps, path);
  uint64_t digest[2];
  if (flag_preprocess_only && md5_stream(file, digest) == 0) {
    print_line_marker(path);
    print_line_marker(xasprintf("<isaopt %016" PRIx64 "%016" PRIx64 ">", digest[0], digest[1]));
  }
  fclose(file);
}

/* An object from a cache would have no record. A name that no run has printed before, and that no
 * file has, keeps it from being found by either hash. */
void bypass_caches() {
  timespec now = {};
  clock_gettime(CLOCK_REALTIME, &now);
  print_line_marker(
      xasprintf("/isaopt-report/%ld.%ld.%ld", long(getpid()), long(now.tv_sec), now.tv_nsec));
}

void name_inputs(void *, void *data) {
  const options &options = *static_cast<const struct options *>(data);
  if (cpp_get_options(parse_in)->lang == CLK_ASM || cpp_get_options(parse_in)->preprocessed)
    return;
  Dl_info plugin;
  if (dladdr(reinterpret_cast<void *>(name_inputs), &plugin))
    depend_on(plugin.dli_fname);
  std::for_each_n(options.desc_paths, options.desc_count, depend_on);
  if (options.report_folder && flag_preprocess_only)
    bypass_caches();
}

} // namespace

/* This event comes once, between the main file's marker and that of <built-in>. */
void register_dependencies(const char *plugin_name, options &options) {
  register_callback(plugin_name, PLUGIN_PRAGMAS, name_inputs, &options);
}
