/* `isaopt import`. No file is replaced until all have been made, read back and written. */
#include "support/arena.h"
#include "tool/command.h"
#include "tool/import/import.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_RECORDS_BYTES = 256 << 20 };

struct job {
  struct arena *arena;
  const char *release, *folder;
  struct desc_text *files;
  size_t count;
};

struct input {
  FILE *file;
  size_t size;
};

static bool complain(const char *path, const char *cause) {
  fprintf(stderr, "isaopt: %s: %s\n", path, cause);
  return false;
}

/* Counts as it reads, because a pipe tells no size. */
static size_t read_records(void *buffer, size_t capacity, void *data) {
  struct input *input = data;
  const size_t count = fread(buffer, 1, capacity, input->file);
  input->size += count;
  return input->size > MAX_RECORDS_BYTES ? (size_t)-1 : count;
}

static json_t *load_records(const char *path) {
  struct input input = {fopen(path, "rbe"), 0};
  if (!input.file) {
    complain(path, strerror(errno));
    return NULL;
  }
  struct stat status;
  if (fstat(fileno(input.file), &status) == 0 && status.st_size > MAX_RECORDS_BYTES)
    input.size = status.st_size;
  json_error_t error;
  json_t *root = json_load_callback(read_records, &input, 0, &error);
  if (ferror(input.file))
    complain(path, strerror(errno));
  else if (input.size > MAX_RECORDS_BYTES)
    fprintf(stderr, "isaopt: %s: records may hold at most %d MiB\n", path, MAX_RECORDS_BYTES >> 20);
  else if (!root)
    fprintf(stderr, "isaopt: %s:%d:%d: %s\n", path, error.line, error.column, error.text);
  fclose(input.file);
  return root;
}

static bool import_file(struct job *job, const char *path) {
  json_t *root = load_records(path);
  if (!root)
    return false;
  struct desc_text *files = NULL;
  struct desc_error error;
  const size_t count = import_descriptions(job->arena, root, path, job->release, &files, &error);
  json_decref(root);
  if (!count)
    fprintf(stderr, "isaopt: %s\n", error.message);
  for (size_t i = 0; i < count; i++)
    ARENA_APPEND(job->arena, job->files, job->count) = files[i];
  return count > 0;
}

static const char *path_of(const struct job *job, size_t index, bool is_draft) {
  const size_t size = strlen(job->folder) + strlen(job->files[index].name) + 64;
  char *path = arena_alloc(job->arena, size);
  const int length = snprintf(path, size, "%s/%s", job->folder, job->files[index].name);
  if (is_draft)
    snprintf(path + length, size - length, ".%d-%zu.new", (int)getpid(), index);
  return path;
}

static bool write_draft(const struct job *job, size_t index) {
  const struct desc_text *text = &job->files[index];
  FILE *file = fopen(path_of(job, index, true), "wbxe");
  bool is_written = file && fwrite(text->bytes, 1, text->size, file) == text->size;
  if (file && fclose(file) != 0)
    is_written = false;
  return is_written || complain(path_of(job, index, false), strerror(errno));
}

static bool save(const struct job *job) {
  if (mkdir(job->folder, 0777) != 0 && errno != EEXIST)
    return complain(job->folder, strerror(errno));
  bool is_saved = true;
  for (size_t i = 0; is_saved && i < job->count; i++)
    is_saved = write_draft(job, i);
  for (size_t i = 0; i < job->count; i++) {
    if (is_saved && rename(path_of(job, i, true), path_of(job, i, false)) != 0)
      is_saved = complain(path_of(job, i, false), strerror(errno));
    if (is_saved)
      puts(path_of(job, i, false));
    else
      remove(path_of(job, i, true));
  }
  return is_saved;
}

int import_command(int argc, char **argv) {
  static const struct option options[] = {
      {"release", required_argument, NULL, 'r'}, {"output", required_argument, NULL, 'o'}, {0}};
  struct job job = {.release = "LLVM", .folder = "."};
  for (int option = 0; (option = getopt_long(argc, argv, "o:", options, NULL)) != -1;) {
    if (option == '?')
      return EXIT_USAGE;
    *(option == 'r' ? &job.release : &job.folder) = optarg;
  }
  if (strpbrk(job.release, "\r\n")) {
    complain("--release", "the name must be one line");
    return EXIT_USAGE;
  }
  if (optind == argc)
    return EXIT_USAGE;
  job.arena = arena_create();
  bool is_good = true;
  for (int i = optind; is_good && i < argc; i++)
    is_good = import_file(&job, argv[i]);
  is_good = is_good && save(&job);
  arena_destroy(job.arena);
  return is_good ? EXIT_SUCCESS : EXIT_FAILURE;
}
