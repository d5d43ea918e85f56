/* Runs on the target: passes each trial on standard input through its routine, and writes it out.
 */
#include "desc/trial.h"

#include <endian.h>
#include <stdio.h>
#include <string.h>

extern void (*const routines[])(struct trial *);
struct trial trial; /* PC-relative loads name it. */

static void swap_words(void) {
  uint64_t words[sizeof trial / sizeof(uint64_t)];
  memcpy(words, &trial, sizeof trial);
  for (size_t i = 0; i < sizeof words / sizeof *words; i++)
    words[i] = le64toh(words[i]);
  memcpy(&trial, words, sizeof trial);
}

/* The bytes beyond the value are its complement, so that a load of the wrong width shows. */
static void place_memory(void) {
  const uint64_t value = trial.memory;
  const size_t bytes = trial.memory_bits / 8;
  const size_t skipped = BYTE_ORDER == BIG_ENDIAN ? sizeof value - bytes : 0;
  trial.memory = ~value;
  memcpy(&trial.memory, (const char *)&value + skipped, bytes);
}

int main(void) {
  while (fread(&trial, sizeof trial, 1, stdin) == 1) {
    swap_words();
    place_memory();
    routines[trial.routine](&trial);
    swap_words();
    fwrite(&trial, sizeof trial, 1, stdout);
  }
  return 0;
}
