/* Splits a description's text into lines of words, and reports errors at them. */
#ifndef ISAOPT_DESC_LINE_H
#define ISAOPT_DESC_LINE_H

#include "desc/desc.h"

#include <string.h>

enum { MAX_LINE_BYTES = 4096, MAX_WORDS = 512 };

struct desc_text {
  const char *name;
  const char *bytes;
  size_t size;
};

struct line {
  char *words[MAX_WORDS];
  unsigned count;
  char storage[MAX_LINE_BYTES + 1];
};

struct scanner {
  const char *name;
  const char *at, *end;
  unsigned line_number;
  struct desc_error *error;
};

struct scanner scanner_start(const struct desc_text *text, struct desc_error *error);

/* The next line that has words; at the end of the text, one with none. False on an error. */
bool scanner_next(struct scanner *scanner, struct line *line);

/* Words the error at the present line. */
__attribute__((format(printf, 2, 3))) void scanner_report(const struct scanner *scanner,
                                                          const char *format, ...);
#define SCANNER_FAIL(...) (scanner_report(__VA_ARGS__), false)

/* The compiler runs in its user's locale, so case is folded without <ctype.h>. */
static inline char lower_case(char letter) {
  return letter >= 'A' && letter <= 'Z' ? (char)(letter | 0x20) : letter;
}

static inline bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/* Whether `word` is the `length` bytes at `text`, in either case. */
static inline bool same_letters(const char *word, const char *text, size_t length) {
  for (size_t i = 0; i < length; i++)
    if (!word[i] || lower_case(word[i]) != lower_case(text[i]))
      return false;
  return !word[length];
}

static inline bool same_word(const char *first, const char *second) {
  return lower_case(*first) == lower_case(*second) && same_letters(first, second, strlen(second));
}

/* Reads a decimal or 0x number, with an optional minus, and moves `*text` past it. */
bool scan_number(const char **text, int64_t *value);

#endif
