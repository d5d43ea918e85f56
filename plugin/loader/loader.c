/* The isaopt.so that the dynamic linker finds. It hands over to the running compiler's own build
 * of the plugin, and does nothing in a compiler for another target. */
#include "loader/compiler.h"

#include <dlfcn.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#define EXPORTED __attribute__((visibility("default")))

struct plugin_name_args;
typedef int entry_point(struct plugin_name_args *plugin, struct compiler_build *running);

/* GCC's: the argument of -iplugindir, which the driver passes. */
const char *default_plugin_dir_name(void);

EXPORTED int plugin_is_GPL_compatible;
EXPORTED entry_point plugin_init;

static bool find_own_build(char path[static PATH_MAX]) {
  const char *folder = default_plugin_dir_name();
  /* A driver that has no such folder passes the bare name, which must not be looked up here. */
  return strcmp(folder, "plugin") != 0 &&
         snprintf(path, PATH_MAX, "%s/isaopt.so", folder) < PATH_MAX && access(path, F_OK) == 0;
}

int plugin_init(struct plugin_name_args *plugin, struct compiler_build *running) {
  if (!compiler_is_for_power_or_z())
    return 0;
  char path[PATH_MAX];
  if (!find_own_build(path)) {
    fprintf(stderr,
            "isaopt: error: this compiler's folder '%s' has no isaopt.so.\n"
            "isaopt: Version " PACKAGE_VERSION " was built for " BUILT_FOR,
            default_plugin_dir_name());
    compiler_print_mismatch(stderr, running);
    return 1;
  }
  void *library = dlopen(path, RTLD_NOW);
  entry_point *own_init = library ? (entry_point *)dlsym(library, "plugin_init") : NULL;
  if (!own_init || own_init == plugin_init) {
    fprintf(stderr, "isaopt: error: cannot load '%s': %s; install isaopt again\n", path,
            own_init ? "it is the loader itself" : dlerror());
    return 1;
  }
  return own_init(plugin, running);
}
