#ifndef ISAOPT_GCC_RECORDED_OPTIONS_H
#define ISAOPT_GCC_RECORDED_OPTIONS_H

/* GCC copies its command line into debug information and LTO objects. This leaves there only
 * -fplugin=NAME and the arguments that choose edits, so that where the plugin, a description or a
 * report lies does not change the output. */
void keep_paths_out_of_recorded_options(const char *plugin_name);

#endif
