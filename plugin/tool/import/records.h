/* LLVM's records, as `llvm-tblgen --dump-json` writes them. Every accessor takes null, or a value
 * of the wrong type, and gives an empty answer. */
#ifndef ISAOPT_TOOL_IMPORT_RECORDS_H
#define ISAOPT_TOOL_IMPORT_RECORDS_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* The names of the records of a class, in order. */
json_t *records_of_class(const json_t *root, const char *class_name);

/* The record that a name, a reference or a dag's operator stands for. */
json_t *record_at(const json_t *root, const json_t *value);

/* The name of that record. */
const char *name_at(const json_t *value);

const char *record_name(const json_t *record);
bool record_is_a(const json_t *record, const char *class_name);

const char *field_text(const json_t *record, const char *field);
const char *field_name(const json_t *record, const char *field);

/* An integer, or a list of bits. It is cut to a range in which sums cannot overflow. */
int field_number(const json_t *record, const char *field);
int number_at(const json_t *value);

/* Whether a list of references holds `name`. */
bool field_lists(const json_t *record, const char *field, const char *name);

size_t dag_size(const json_t *dag);
json_t *dag_value(const json_t *dag, size_t index);
const char *dag_label(const json_t *dag, size_t index);

bool starts_with(const char *text, const char *prefix);
bool same_text(const char *first, const char *second);

#endif
