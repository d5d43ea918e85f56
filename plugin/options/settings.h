/* The options and the description that hold for one function. Under LTO they are the link's,
 * narrowed by a record of the arguments of each file that the function holds code of. */
#ifndef ISAOPT_OPTIONS_SETTINGS_H
#define ISAOPT_OPTIONS_SETTINGS_H

#include "desc/desc.h"
#include "options/options.h"

struct settings *settings_create(const struct options *command_line, const char *isa);
void settings_destroy(struct settings *settings);

/* The command line's disable, passes=, limit= and desc=, with no path in them. Empty if it has
 * none, and null if a description is bad. */
const char *settings_record(struct settings *settings, struct desc_error *error);

/* Turns to a function. `edits_made` counts over the unit, as does the result's limit; those made
 * since the last call count against the limits of the records that it was given. */
const struct options *settings_select(struct settings *settings, const char *const *records,
                                      size_t record_count, uint64_t edits_made);

/* For the selected function, or null if a file is bad. */
const struct desc *settings_description(struct settings *settings, const char *cpu,
                                        struct desc_error *error);

/* The files that it reads over the built-in ones. Good once `settings_description` has succeeded.
 */
const struct desc_text *settings_overrides(struct settings *settings, size_t *count);

#endif
