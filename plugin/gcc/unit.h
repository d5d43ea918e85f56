/* What is said of a whole unit: its stamp, its record, and what its edits saved. */
#ifndef ISAOPT_GCC_UNIT_H
#define ISAOPT_GCC_UNIT_H

#include "gcc/pass-context.h"

extern "C" {
#include "options/settings.h"
}

/* unit-record.cc */
void register_record(const char *plugin_name, recorder &record, const options &options);
/* An LTO link's own record, which supersedes all that the last such link wrote. */
void write_link_record(recorder &record, const std::string &inputs);
const char *unit_source();
const char *current_symbol();
/* The first half of the MD5 sum of the bytes, or of the parts. */
std::string digest(const char *bytes, size_t size);
std::string digest(std::initializer_list<std::string> parts);

/* stamp.cc. The first is called after each pass that has changed the current function. */
void stamp_change(settings *settings, uint64_t edits_made);
/* Gives the unit's identifier; empty, and prints nothing, if nothing has changed. */
std::string print_stamp();

/* savings.cc */
void register_savings(recorder &record);
/* The first call forks a copy of the compiler, which is to make no edit. */
bool is_stock_copy();
void count_executed_insns(const pass_context &context);
/* The stock copy ends here. */
void measure_savings(const char *folder, record_unit &unit);

/* lto-inputs.cc */
void register_lto_inputs(const char *plugin_name, recorder &record, const options &options);
/* What a link will know this unit by, if it leaves functions to one. */
const char *lto_key();
/* The file that a name stands for. In a link, that name has been through -ffile-prefix-map. */
const char *true_file_name(const char *name);

#endif
