#include "tool/bisect/trial.h"

#include "report/write.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static bool complain(const char *action, const char *object) {
  fprintf(stderr, "isaopt: cannot %s %s: %s\n", action, object, strerror(errno));
  return false;
}

static bool is_empty(const char *folder) {
  DIR *listing = opendir(folder);
  unsigned entries = 0;
  while (listing && readdir(listing))
    entries++;
  if (listing)
    closedir(listing);
  return entries <= 2;
}

bool trials_open(struct trials *trials, struct arena *arena, const char *folder, char **command) {
  char path[PATH_MAX];
  *trials = (struct trials){.command = command};
  if (!record_prepare_folder(folder) || !realpath(folder, path))
    return complain("write in", folder);
  trials->folder = arena_format(arena, "%s", path);
  trials->plan_path = arena_format(arena, "%s/" PLAN_FILE, path);
  trials->log_path = arena_format(arena, "%s/log", path);
  /* Each trial clears out the records, and other JSON files would go with them. */
  if (access(trials->plan_path, F_OK) != 0 && !is_empty(path)) {
    fprintf(stderr, "isaopt: %s holds other files; give --dir a directory of its own\n", path);
    return false;
  }
  trials->plan = plan_claim(trials->plan_path);
  if (!trials->plan && errno == EWOULDBLOCK)
    fprintf(stderr, "isaopt: another search is using %s\n", path);
  else if (!trials->plan)
    complain("write", trials->plan_path);
  /* A cache cannot see the plan change. */
  setenv("CCACHE_DISABLE", "1", true);
  return trials->plan != NULL;
}

void trials_close(struct trials *trials) {
  if (trials->plan)
    fclose(trials->plan);
  if (trials->records.arena)
    arena_destroy(trials->records.arena);
}

static bool run_command(const struct trials *trials, int *status) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, trials->log_path,
                                   O_WRONLY | O_CREAT | O_TRUNC, DEFFILEMODE);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t child = 0;
  const int cause =
      posix_spawnp(&child, trials->command[0], &actions, NULL, trials->command, environ);
  posix_spawn_file_actions_destroy(&actions);
  errno = cause;
  return (!cause && waitpid(child, status, 0) == child) || complain("run", trials->command[0]);
}

static bool prepare(struct trials *trials, const struct allowance *allowances, size_t count,
                    uint64_t others) {
  if (!record_clear_folder(trials->folder))
    return complain("clear", trials->folder);
  return plan_write(trials->plan, allowances, count, others) ||
         complain("write", trials->plan_path);
}

static bool collect(struct trials *trials) {
  /* As when `git clean` is part of the command. */
  if (access(trials->plan_path, F_OK) != 0) {
    fprintf(stderr, "isaopt: the command removed %s; give --dir a place outside the build\n",
            trials->folder);
    return false;
  }
  if (trials->records.arena)
    arena_destroy(trials->records.arena);
  trials->records = (struct record_set){.arena = arena_create()};
  return record_read(&trials->records, trials->folder, stderr);
}

enum outcome trial_run(struct trials *trials, const struct allowance *allowances, size_t count,
                       uint64_t others) {
  int status = 0;
  trials->count++;
  if (!prepare(trials, allowances, count, others) || !run_command(trials, &status) ||
      !collect(trials))
    return OUTCOME_ERROR;
  return status == 0 ? OUTCOME_PASSES : OUTCOME_FAILS;
}
