/* Passes a test that is named by its argument. With none, starts itself in each of libc's ways. */
#define _GNU_SOURCE
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

/* From zlib, which is the build dependency. */
unsigned long crc32(unsigned long crc, const char *bytes, unsigned count);

int main(int argc, char **argv) {
  if (argc > 1)
    return printf("%s: %s\n", crc32(0, "a", 1) == 0xe8b7be43 ? "PASS" : "FAIL", argv[1]) < 0;
  pid_t child = 0;
  posix_spawn(&child, argv[0], NULL, NULL, (char *[]){argv[0], "posix_spawn", NULL}, environ);
  if (fork() == 0)
    return execl(argv[0], argv[0], "execl", NULL);
  while (wait(NULL) > 0)
    continue;
  return execv(argv[0], (char *[]){argv[0], "execv", NULL});
}
