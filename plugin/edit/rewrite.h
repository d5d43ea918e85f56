/* The rewrites, as numbers. */
#ifndef ISAOPT_EDIT_REWRITE_H
#define ISAOPT_EDIT_REWRITE_H

enum rewrite {
#define REWRITE(identifier, pass, name) REWRITE_##identifier,
#include "edit/rewrites.def"
#undef REWRITE
  REWRITE_COUNT
};

/* As "pass.name". */
static inline const char *rewrite_name(enum rewrite rewrite) {
  static const char *const names[] = {
#define REWRITE(identifier, pass, name) pass "." name,
#include "edit/rewrites.def"
#undef REWRITE
  };
  return names[rewrite];
}

#endif
