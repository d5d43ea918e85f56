#include "tool/import/records.h"

#include <string.h>

enum { NUMBER_BITS = 20 };

static const char *text_at(const json_t *value) {
  return json_is_string(value) ? json_string_value(value) : "";
}

json_t *records_of_class(const json_t *root, const char *class_name) {
  return json_object_get(json_object_get(root, "!instanceof"), class_name);
}

const char *name_at(const json_t *value) {
  const json_t *head = json_object_get(value, "operator");
  return json_is_string(value) ? text_at(value) : field_text(head ? head : value, "def");
}

json_t *record_at(const json_t *root, const json_t *value) {
  return json_object_get(root, name_at(value));
}

const char *record_name(const json_t *record) { return field_text(record, "!name"); }

bool record_is_a(const json_t *record, const char *class_name) {
  return field_lists(record, "!superclasses", class_name);
}

const char *field_text(const json_t *record, const char *field) {
  return text_at(json_object_get(record, field));
}

const char *field_name(const json_t *record, const char *field) {
  return name_at(json_object_get(record, field));
}

int number_at(const json_t *value) {
  int number = (int)(json_integer_value(value) % (1 << NUMBER_BITS));
  for (size_t bit = 0; bit < json_array_size(value) && bit < NUMBER_BITS; bit++)
    number |= (json_integer_value(json_array_get(value, bit)) != 0) << bit;
  return number;
}

int field_number(const json_t *record, const char *field) {
  return number_at(json_object_get(record, field));
}

bool field_lists(const json_t *record, const char *field, const char *name) {
  const json_t *list = json_object_get(record, field);
  for (size_t i = 0; i < json_array_size(list); i++)
    if (same_text(name_at(json_array_get(list, i)), name))
      return true;
  return false;
}

size_t dag_size(const json_t *dag) { return json_array_size(json_object_get(dag, "args")); }

json_t *dag_value(const json_t *dag, size_t index) {
  return json_array_get(json_array_get(json_object_get(dag, "args"), index), 0);
}

const char *dag_label(const json_t *dag, size_t index) {
  return text_at(json_array_get(json_array_get(json_object_get(dag, "args"), index), 1));
}

bool starts_with(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool same_text(const char *first, const char *second) { return strcmp(first, second) == 0; }
