#include "report/plan.h"

#include <errno.h>
#include <jansson.h>
#include <sys/file.h>
#include <unistd.h>

enum { PLAN_VERSION = 1 };

FILE *plan_claim(const char *path) {
  FILE *file = fopen(path, "ae");
  if (!file || flock(fileno(file), LOCK_EX | LOCK_NB) == 0)
    return file;
  const int cause = errno;
  fclose(file);
  errno = cause;
  return NULL;
}

bool plan_write(FILE *file, const struct allowance *allowances, size_t count, uint64_t others) {
  json_t *functions = json_object();
  for (size_t i = 0; i < count; i++)
    json_object_set_new(functions, allowances[i].id, json_integer((json_int_t)allowances[i].edits));
  json_t *plan = json_pack("{si sI so}", "version", PLAN_VERSION, "others", (json_int_t)others,
                           "functions", functions);
  const bool written =
      ftruncate(fileno(file), 0) == 0 && json_dumpf(plan, file, 0) == 0 && fflush(file) == 0;
  json_decref(plan);
  return written;
}

struct plan *plan_read(const char *path, bool *damaged) {
  FILE *file = fopen(path, "re");
  *damaged = !file && errno != ENOENT;
  if (!file)
    return NULL;
  json_t *plan = NULL;
  if (flock(fileno(file), LOCK_SH | LOCK_NB) != 0) {
    plan = json_loadf(file, 0, NULL);
    *damaged = json_integer_value(json_object_get(plan, "version")) != PLAN_VERSION;
  }
  fclose(file);
  if (!*damaged)
    return (struct plan *)plan;
  json_decref(plan);
  return NULL;
}

uint64_t plan_allowance(const struct plan *plan, const char *id) {
  const json_t *json = (const json_t *)plan;
  const json_t *own = json_object_get(json_object_get(json, "functions"), id);
  return (uint64_t)json_integer_value(own ? own : json_object_get(json, "others"));
}
