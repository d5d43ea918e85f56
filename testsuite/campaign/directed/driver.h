/* Calls each generated function, and prints a line with a hash of all that it gave. */
#include "prelude.h"

#include <setjmp.h>
#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

struct subject {
  const char *name;
  void (*function)(void);
  u64 (*call)(void (*)(void), struct memory *, u64, u64, u64);
  u64 landmarks[4];
};

static u64 next_random(u64 *state) {
  *state = *state * 6364136223846793005ull + 1442695040888963407ull;
  return *state ^ *state >> 32;
}

/* An edge, a landmark, or a neighbour of `other`; half of the time with junk above a low part. */
KEEP static u64 next_value(u64 *state, const struct subject *subject, u64 other) {
  const u64 choice = next_random(state), noise = next_random(state);
  const u64 power = 1ull << (choice >> 8 & 63), sign = 0x80ull << ((8 << (noise & 3)) - 8);
  const u64 bases[] = {noise, noise >> (choice >> 8 & 63),         0, power, sign, -sign,
                       other, subject->landmarks[choice >> 14 & 3]};
  const u64 offsets[] = {0, 0, 1, -1ull};
  const u64 value = bases[choice >> 16 & 7 ? choice & 7 : 7] + offsets[choice >> 3 & 3];
  const u64 junk[] = {0, 0, 0, 0, 0, noise << 32, noise << 32, noise << 8};
  return value ^ junk[choice >> 5 & 7];
}

static u64 mix(u64 hash, u64 value) { return rotate64(hash ^ value, 23) * 0x9e3779b97f4a7c15ull; }

static u64 call(const struct subject *subject, struct memory *m, u64 a, u64 b, u64 c) {
#ifdef __cplusplus
  try {
    return subject->call(subject->function, m, a, b, c);
  } catch (u32 thrown) {
    return thrown;
  }
#else
  return subject->call(subject->function, m, a, b, c);
#endif
}

KEEP static u64 exercise(const struct subject *subject) {
  enum { CALLS = 200, WORDS = 8, THROWS_EVERY = 50 };
  struct memory m = {{{0}}, {{0}}, {0.0, -0.0, 1.5, __builtin_nan("")}};
  u64 state = 1, hash = 0;
  for (unsigned i = 0; i < 256; i++)
    table[i] = next_random(&state);
  memcpy(&globals, table, sizeof globals);
  for (unsigned i = 0; i < CALLS; i++) {
    const u64 a = next_value(&state, subject, m.u64s[0]);
    const u64 b = next_value(&state, subject, i & 1 ? a : -a);
    const u64 c = next_value(&state, subject, i & 2 ? a : b);
    m.u64s[i % WORDS] = next_value(&state, subject, c);
    m.bit_words[i & 1] = m.u64s[i % WORDS];
    held = per_thread = m.u64s[i % WORDS];
    if (i % THROWS_EVERY == 0)
      throws_left = 1;
    u64 sum = call(subject, &m, a, b, c);
    sum = (sum * 3 + m.bit_words[0]) * 5 + m.bit_words[1];
    for (unsigned word = 0; word < WORDS; word++)
      sum = sum * 7 + m.u64s[word];
    hash = mix(hash, sum + held + per_thread * 9ull);
  }
  for (unsigned i = 0; i < sizeof globals / sizeof(u64); i++)
    hash = mix(hash, ((any_u64 *)&globals)[i]);
  return hash;
}

static sigjmp_buf recovery;

static void recover(int number) { siglongjmp(recovery, number); }

/* A function that crashes or hangs gets a line too, so that the others can still be judged. */
KEEP static int report(const struct subject *subject) {
  static const struct itimerval patience = {{0, 0}, {1, 0}};
  char line[64];
  if (sigsetjmp(recovery, 1)) {
    write(1, line, __builtin_sprintf(line, "%s crashes or hangs\n", subject->name));
    return 1;
  }
  setitimer(ITIMER_VIRTUAL, &patience, 0);
  const u64 hash = exercise(subject);
  write(1, line, __builtin_sprintf(line, "%s %llx\n", subject->name, hash));
  return 0;
}

/* It never returns: under -fcall-used-REG, the C library would not get its registers back. */
static void report_all(const struct subject *subjects, unsigned count) {
  static const int fatal[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT, SIGVTALRM};
  int status = 0;
  for (unsigned i = 0; i < sizeof fatal / sizeof *fatal; i++)
    signal(fatal[i], recover);
  for (unsigned i = 0; i < count; i++)
    status |= report(&subjects[i]);
  _exit(status);
}
