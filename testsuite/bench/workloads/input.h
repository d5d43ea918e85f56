/* The standard input, whole. */
#ifndef ISAOPT_BENCH_WORKLOADS_INPUT_H
#define ISAOPT_BENCH_WORKLOADS_INPUT_H

#include <stdio.h>
#include <stdlib.h>

struct input {
  unsigned char bytes[1 << 22];
  size_t size;
};

static inline struct input *read_input(void) {
  static struct input input;
  input.size = fread(input.bytes, 1, sizeof input.bytes, stdin);
  if (!feof(stdin))
    abort();
  return &input;
}

#endif
