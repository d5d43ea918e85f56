/* On z, the flags of a sum give its sign only to a reader that knows the addend's. Once GCC has
 * copied the decrement behind the addition of 4096, folding the two would turn that sign round. */
/* { dg-do run } */
/* { dg-options "-O2 -fno-strict-overflow" } */
#define KEEP __attribute__((noipa))

int full;

KEEP void note_full(void) { full++; }

KEEP void count_full(const int *used, const char *marks, int count) {
  for (int i = 0; i < count; i++) {
    int room = used[i] + 4096;
    if (marks[i])
      room = (room + 2) / 3;
    if (--room <= 0)
      note_full();
    full += room & 256;
  }
}

int main(void) {
  /* The rooms are 4095, 0, 0, and one that wraps to the most negative. */
  static const int used[] = {0, -4095, -4095, 0x7ffff001};
  count_full(used, "\0\0\1\0", 4);
  return full != 256 + 3;
}
