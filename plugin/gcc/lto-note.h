#ifndef ISAOPT_GCC_LTO_NOTE_H
#define ISAOPT_GCC_LTO_NOTE_H

/* With -flto the passes run in the link, which is easily left without the plugin. This has a unit
 * that is compiled for a later link say so, in a note, which no -Werror makes an error. */
void register_lto_note(const char *plugin_name);

#endif
