/* Preloaded into every program of a build root, so that the target's programs start by their own
 * name, as packages' test suites expect. It hands them to qemu, and needs no binfmt_misc.
 * EMULATOR is qemu's path, and PREFIX its -L. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <elf.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdbool.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { EMULATOR_WORDS = 6 };

static bool is_foreign(const char *path) {
  Elf32_Ehdr header;
  const int file = access(path, X_OK) == 0 ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
  if (file < 0)
    return false;
  const bool is_whole = pread(file, &header, sizeof header, 0) == sizeof header;
  close(file);
  /* Each of these machines' numbers is one byte, whichever its order. */
  const unsigned machine = is_whole ? (header.e_machine | header.e_machine >> 8) & 0xff : 0;
  return (machine == EM_S390 || machine == EM_PPC || machine == EM_PPC64) &&
         memcmp(header.e_ident, ELFMAG, SELFMAG) == 0;
}

static size_t count_of(char *const words[]) {
  size_t count = 0;
  while (words && words[count])
    count++;
  return count;
}

/* `command` has room for the arguments, EMULATOR_WORDS and the end. After vfork, only the stack
 * may be used. */
static char **emulated(char *command[], const char *path, char *const arguments[]) {
  const size_t count = count_of(arguments);
  const char *start[] = {EMULATOR, "-L", PREFIX, "-0", count ? arguments[0] : "", path, NULL};
  memcpy(command, start, sizeof start);
  if (count)
    memcpy(command + EMULATOR_WORDS, arguments + 1, count * sizeof *arguments);
  return command;
}

int execve(const char *path, char *const argv[], char *const envp[]) {
  char *command[count_of(argv) + EMULATOR_WORDS + 1];
  return (int)(is_foreign(path) ? syscall(SYS_execve, EMULATOR, emulated(command, path, argv), envp)
                                : syscall(SYS_execve, path, argv, envp));
}

int execv(const char *path, char *const argv[]) { return execve(path, argv, environ); }

int execl(const char *path, const char *arg, ...) {
  va_list rest;
  size_t count = 1;
  va_start(rest, arg);
  for (const char *word = arg; word; word = va_arg(rest, const char *))
    count++;
  va_end(rest);
  const char *argv[count];
  argv[0] = arg;
  va_start(rest, arg);
  for (size_t i = 1; i < count; i++)
    argv[i] = va_arg(rest, const char *);
  va_end(rest);
  return execv(path, (char *const *)argv);
}

int posix_spawn(pid_t *pid, const char *path, const posix_spawn_file_actions_t *file_actions,
                const posix_spawnattr_t *attrp, char *const argv[], char *const envp[]) {
  __typeof__(posix_spawn) *spawn = (__typeof__(posix_spawn) *)dlsym(RTLD_NEXT, "posix_spawn");
  char *command[count_of(argv) + EMULATOR_WORDS + 1];
  return is_foreign(path)
             ? spawn(pid, EMULATOR, file_actions, attrp, emulated(command, path, argv), envp)
             : spawn(pid, path, file_actions, attrp, argv, envp);
}

/* execvp and its kin search the path, and give what the kernel refuses to the shell. */
__attribute__((constructor)) static void take_over_from_shell(int argc, char **argv, char **envp) {
  if (argc > 1 && strcmp(argv[0], "/bin/sh") == 0 && is_foreign(argv[1]))
    execve(argv[1], argv + 1, envp);
}
