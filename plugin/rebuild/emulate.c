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
#include <stddef.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The most words that go before the arguments, and the longest #! line that Linux reads. */
enum { ADDED_WORDS = 9, HEAD_BYTES = 256 };

static void read_head(const char *path, char head[static HEAD_BYTES]) {
  memset(head, 0, HEAD_BYTES);
  const int file = access(path, X_OK) == 0 ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
  if (file < 0)
    return;
  if (pread(file, head, HEAD_BYTES - 1, 0) < 0)
    head[0] = '\0';
  close(file);
}

static bool is_foreign(const char *path) {
  char head[HEAD_BYTES];
  read_head(path, head);
  /* Each of these machines' numbers is one byte, whichever its order. */
  const char *number = head + offsetof(Elf32_Ehdr, e_machine);
  const int machine = number[0] | number[1];
  return memcmp(head, ELFMAG, SELFMAG) == 0 &&
         (machine == EM_S390 || machine == EM_PPC || machine == EM_PPC64);
}

static size_t count_of(char *const words[]) {
  size_t count = 0;
  while (words && words[count])
    count++;
  return count;
}

/* Fills `command` if the file, or a script's interpreter, is foreign. The words may point into
 * `head`: after vfork, only the stack may be used. */
static bool needs_emulator(const char *path, char *const arguments[], char head[static HEAD_BYTES],
                           const char *command[]) {
  read_head(path, head);
  const bool is_script = strncmp(head, "#!", 2) == 0;
  char *option = NULL;
  head[strcspn(head, "\n")] = '\0';
  const char *program = is_script ? strtok_r(head + 2, " \t", &option) : path;
  if (!program || !is_foreign(program))
    return false;
  const size_t count = count_of(arguments);
  const char *name = is_script || !count ? program : arguments[0];
  const char *start[] = {EMULATOR, "-L", PREFIX, "-0", name, program};
  const char **next = mempcpy(command, start, sizeof start);
  if (is_script && option[strspn(option, " \t")])
    *next++ = option + strspn(option, " \t");
  if (is_script)
    *next++ = path;
  for (size_t i = 1; i < count; i++)
    *next++ = arguments[i];
  *next = NULL;
  return true;
}

int execve(const char *path, char *const argv[], char *const envp[]) {
  char head[HEAD_BYTES];
  const char *command[count_of(argv) + ADDED_WORDS];
  if (needs_emulator(path, argv, head, command))
    return (int)syscall(SYS_execve, EMULATOR, command, envp);
  return (int)syscall(SYS_execve, path, argv, envp);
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
  char head[HEAD_BYTES];
  const char *command[count_of(argv) + ADDED_WORDS];
  if (needs_emulator(path, argv, head, command))
    return spawn(pid, EMULATOR, file_actions, attrp, (char *const *)command, envp);
  return spawn(pid, path, file_actions, attrp, argv, envp);
}

/* execvp and its kin search the path, and give what the kernel refuses to the shell. */
__attribute__((constructor)) static void take_over_from_shell(int argc, char **argv, char **envp) {
  char head[HEAD_BYTES];
  const char *command[argc + ADDED_WORDS];
  if (argc > 1 && strcmp(argv[0], "/bin/sh") == 0 &&
      needs_emulator(argv[1], argv + 1, head, command))
    syscall(SYS_execve, EMULATOR, command, envp);
}
