/* What a build needs of the plugin besides its edits. */
#ifndef ISAOPT_GCC_BUILDS_H
#define ISAOPT_GCC_BUILDS_H

#include "gcc/gcc-headers.h"

extern "C" {
#include "options/settings.h"
}

/* GCC copies its command line into debug information and LTO objects. This leaves there only
 * -fplugin=NAME and the arguments that choose edits, so that where the plugin, a description or a
 * report lies does not change the output. */
void keep_paths_out_of_recorded_options(const char *plugin_name);

/* Names the plugin and the descriptions to make and to compiler caches. */
void register_dependencies(const char *plugin_name, options &options);

/* With -flto the passes run in the link. This has a file's settings go there with its functions. */
void register_lto(const char *plugin_name, settings *settings, bool is_disabled);

/* One for each kind of file, with settings of its own, that the function holds code of. */
std::vector<const char *> settings_records_of(tree function);

#endif
