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

/* The markers' line numbers hold the state of the file. Their names cannot, since some builds make
 * a dependency of each. No token follows before GCC's own next marker, so none reaches the debug
 * information. */
void name_file(const char *path, const uint32_t (&state)[4]) {
  if (mkdeps *deps = cpp_get_deps(parse_in))
    deps_add_dep(deps, path);
  for (const uint32_t word : state)
    if (flag_preprocess_only)
      pp_file_change(linemap_check_ordinary(
          linemap_add(line_table, LC_RENAME, false, path, word & INT32_MAX)));
}

void depend_on(const char *path) {
  /* A pipe can be read only once. A missing description is reported where it is needed. */
  struct stat status;
  FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : nullptr;
  if (!file)
    return;
  uint32_t digest[4] = {};
  if (flag_preprocess_only)
    md5_stream(file, digest);
  name_file(path, digest);
  fclose(file);
}

/* An object from a cache would have no record. Ccache trusts no list of files that holds a device,
 * and the preprocessor's output differs each time. */
void bypass_caches() {
  timespec now = {};
  clock_gettime(CLOCK_REALTIME, &now);
  name_file("/dev/null", {uint32_t(getpid()), uint32_t(now.tv_sec), uint32_t(now.tv_nsec), 0});
}

void name_inputs(void *, void *data) {
  const options &options = *static_cast<const struct options *>(data);
  if (cpp_get_options(parse_in)->lang == CLK_ASM || cpp_get_options(parse_in)->preprocessed)
    return;
  Dl_info plugin;
  if (dladdr(reinterpret_cast<void *>(name_inputs), &plugin))
    depend_on(plugin.dli_fname);
  std::for_each_n(options.desc_paths, options.desc_count, depend_on);
  if (options.report_folder)
    bypass_caches();
}

} // namespace

/* This event comes once, between the main file's marker and that of <built-in>. */
void register_dependencies(const char *plugin_name, options &options) {
  register_callback(plugin_name, PLUGIN_PRAGMAS, name_inputs, &options);
}
