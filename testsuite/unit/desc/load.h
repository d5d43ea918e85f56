/* Loads a description with one overriding text, named "test.desc". */
#ifndef ISAOPT_UNIT_DESC_LOAD_H
#define ISAOPT_UNIT_DESC_LOAD_H

#include "desc/source.h"
#include "unit/test.h"

#define HEADER(kind) "isaopt-description 1\n" kind "\n"

static inline struct desc *try_load(const char *isa, const char *cpu, const char *text,
                                    struct desc_error *error) {
  const struct desc_request request = {.isa = isa, .cpu = cpu};
  const struct desc_text file = {"test.desc", text, text ? strlen(text) : 0};
  return desc_load_texts(&request, &file, text != NULL, error);
}

static inline struct desc *load(const char *isa, const char *cpu, const char *text) {
  struct desc_error error;
  struct desc *desc = try_load(isa, cpu, text, &error);
  if (!desc) {
    printf("%s\n", error.message);
    exit(EXIT_FAILURE);
  }
  return desc;
}

static inline const struct desc_text *built_in(const char *file) {
  const struct desc_text *text = desc_built_in;
  while (strcmp(text->name + strlen("built-in "), file) != 0)
    text++;
  return text;
}

#endif
