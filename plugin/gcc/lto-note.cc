#include "gcc/gcc-headers.h"

#include "cgraph.h"
#include "gcc/lto-note.h"

namespace {

/* Otherwise the same command links, with the same flags. */
bool driver_stops_before_link() {
  const char *options = getenv("COLLECT_GCC_OPTIONS");
  return !options || strstr(options, "'-c'") || strstr(options, "'-S'");
}

/* Autoconf takes any message from some of its probes as a failure. */
bool is_configure_probe() { return startswith(lbasename(main_input_filename), "conftest."); }

void note_that_link_needs_plugin(void *, void *) {
  if (!flag_generate_lto || in_lto_p || !optimize || optimize_debug || inhibit_warnings)
    return;
  if (symtab->first_function_with_gimple_body() && driver_stops_before_link() &&
      !is_configure_probe())
    inform(UNKNOWN_LOCATION, "isaopt: with %<-flto%> the code is made when it is linked; give the "
                             "link the same %<-fplugin=%> or %<-specs=%> flag");
}

} // namespace

void register_lto_note(const char *plugin_name) {
  register_callback(plugin_name, PLUGIN_ALL_IPA_PASSES_START, note_that_link_needs_plugin, nullptr);
}
