#include "loader/compiler.h"

#include <dlfcn.h>
#include <string.h>

/* A native compiler's configuration need not name its target, but its back end shows. */
bool compiler_is_for_power_or_z(void) {
  return dlsym(RTLD_DEFAULT, "_Z20rs6000_emit_prologuev") ||
         dlsym(RTLD_DEFAULT, "_Z18s390_emit_prologuev");
}

/* Moves `*text` to the next word that holds no path, and gives its length; 0 at the end. */
static size_t next_setting(const char **text) {
  for (;;) {
    *text += strspn(*text, " ");
    const size_t length = strcspn(*text, " ");
    if (!memchr(*text, '/', length))
      return length;
    *text += length;
  }
}

static bool same_settings(const char *a, const char *b) {
  for (;;) {
    const size_t length = next_setting(&a);
    if (length != next_setting(&b) || memcmp(a, b, length) != 0)
      return false;
    if (!length)
      return true;
    a += length;
    b += length;
  }
}

bool compiler_builds_match(const struct compiler_build *a, const struct compiler_build *b) {
  return strcmp(a->release, b->release) == 0 && strcmp(a->date, b->date) == 0 &&
         strcmp(a->phase, b->phase) == 0 && strcmp(a->revision, b->revision) == 0 &&
         same_settings(a->configuration, b->configuration);
}

static void print_setting(FILE *out, const struct compiler_build *build, const char *option,
                          const char *before, const char *after) {
  const char *value = strstr(build->configuration, option);
  if (!value)
    return;
  value += strlen(option);
  const bool quoted = *value == '\'';
  value += quoted;
  fprintf(out, "%s%.*s%s", before, (int)strcspn(value, quoted ? "'" : " "), value, after);
}

void compiler_print(FILE *out, const struct compiler_build *build) {
  fprintf(out, "GCC %s", build->release);
  print_setting(out, build, "--with-pkgversion=", " (", ")");
  print_setting(out, build, "--target=", " for ", "");
}

void compiler_print_mismatch(FILE *out, const struct compiler_build *running) {
  fputs(",\nisaopt: but this compiler is ", out);
  compiler_print(out, running);
  fputs(".\nisaopt: Install the isaopt package for this compiler, or build isaopt again with\n"
        "isaopt: ./configure --with-target-gcc=COMPILER && make install\n",
        out);
}
