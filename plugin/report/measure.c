#include "report/measure.h"

#include "report/binary.h"

#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* A compiler has a dozen files open. */
enum { MOST_OPEN_FILES = 256 };

struct text {
  FILE *stream;
  char *bytes;
  size_t size;
};

/* What the compiler, or its stock copy, made. Each line of `counts` is "EXECUTED SYMBOL". */
struct outcome {
  struct text counts, assembly;
};

struct measurement {
  struct arena *arena;
  FILE *output, *tee;
  FILE *to_parent; /* Only in the stock copy. */
  bool has_forked, has_stock;
  struct outcome own, stock;
};

static void open_text(struct text *text) {
  text->stream = open_memstream(&text->bytes, &text->size);
}

static ssize_t write_both(void *cookie, const char *bytes, size_t size) {
  const struct measurement *measurement = cookie;
  fwrite(bytes, 1, size, measurement->own.assembly.stream);
  return (ssize_t)(measurement->to_parent ? size : fwrite(bytes, 1, size, measurement->output));
}

static int close_output(void *cookie) { return fclose(((struct measurement *)cookie)->output); }

struct measurement *measure_begin(struct arena *arena, FILE **assembly) {
  struct measurement *measurement = ARENA_NEW(arena, struct measurement, 1);
  *measurement = (struct measurement){.arena = arena, .output = *assembly};
  open_text(&measurement->own.counts);
  open_text(&measurement->own.assembly);
  *assembly = measurement->tee = fopencookie(
      measurement, "w", (cookie_io_functions_t){.write = write_both, .close = close_output});
  return measurement;
}

/* The limit stops every write to a file: dumps, remarks, stack usage and call graphs. */
static void silence_process(void) {
  const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  if (nowhere < 0 || dup2(nowhere, STDOUT_FILENO) < 0 || dup2(nowhere, STDERR_FILENO) < 0 ||
      signal(SIGXFSZ, SIG_IGN) == SIG_ERR || setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, 0}) != 0)
    _exit(EXIT_FAILURE);
}

static bool send_text(struct text *text, FILE *out) {
  return fflush(text->stream) == 0 && fwrite(&text->size, sizeof text->size, 1, out) == 1 &&
         fwrite(text->bytes, 1, text->size, out) == text->size;
}

static bool receive_text(struct arena *arena, struct text *text, FILE *in) {
  if (fread(&text->size, sizeof text->size, 1, in) != 1)
    return false;
  text->bytes = arena_alloc(arena, text->size + 1);
  return fread(text->bytes, 1, text->size, in) == text->size;
}

bool measure_fork(struct measurement *measurement) {
  int ends[2];
  if (measurement->has_forked || pipe2(ends, O_CLOEXEC) != 0)
    return measurement->to_parent;
  measurement->has_forked = true;
  fflush(measurement->tee);
  fflush(NULL);
  /* The copy shares our place in each open file, such as a source that it quotes. */
  off_t places[MOST_OPEN_FILES];
  for (int file = 0; file < MOST_OPEN_FILES; file++)
    places[file] = (fcntl(file, F_GETFL) & O_ACCMODE) == O_RDONLY ? lseek(file, 0, SEEK_CUR) : -1;
  const pid_t copy = fork();
  close(ends[copy != 0]);
  if (copy == 0) {
    silence_process();
    measurement->to_parent = fdopen(ends[1], "w");
    return true;
  }
  FILE *in = fdopen(ends[0], "r");
  measurement->has_stock = receive_text(measurement->arena, &measurement->stock.counts, in) &&
                           receive_text(measurement->arena, &measurement->stock.assembly, in);
  fclose(in);
  if (copy > 0)
    waitpid(copy, NULL, 0);
  for (int file = 0; file < MOST_OPEN_FILES; file++)
    if (places[file] >= 0)
      lseek(file, places[file], SEEK_SET);
  return false;
}

void measure_count(struct measurement *measurement, const char *symbol, int64_t executed) {
  fprintf(measurement->own.counts.stream, "%" PRId64 " %s\n", executed, symbol);
}

static bool run_quietly(const char **command) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t child = 0;
  int status = 0;
  const bool has_run =
      posix_spawnp(&child, command[0], &actions, NULL, (char **)command, environ) == 0 &&
      waitpid(child, &status, 0) == child;
  posix_spawn_file_actions_destroy(&actions);
  return has_run && status == 0;
}

static bool assemble(struct arena *arena, const char *const *assembler, const char *folder,
                     const struct text *assembly, struct binary *object) {
  char *source = arena_format(arena, "%s/measured-XXXXXX", folder);
  const int file = mkostemp(source, O_CLOEXEC);
  if (file < 0)
    return false;
  FILE *out = fdopen(file, "w");
  const bool is_written = fwrite(assembly->bytes, 1, assembly->size, out) == assembly->size;
  const char *output = arena_format(arena, "%s.o", source);
  const char *const files[] = {"-c", "-xassembler", source, "-o", output, NULL}, **command = NULL;
  size_t count = 0;
  for (; *assembler; assembler++)
    ARENA_APPEND(arena, command, count) = *assembler;
  for (size_t i = 0; i < sizeof files / sizeof *files; i++)
    ARENA_APPEND(arena, command, count) = files[i];
  const bool is_read =
      fclose(out) == 0 && is_written && run_quietly(command) && !binary_read(arena, output, object);
  unlink(source);
  unlink(output);
  return is_read;
}

static int64_t bytes_of(const struct binary *object, const char *symbol) {
  const struct binary_function *function = binary_find(object, symbol);
  return function ? function->bytes : RECORD_UNKNOWN;
}

/* Takes the next line if it is the function's: both compilers make functions in one order. */
static int64_t take_count(char **lines, const char *symbol) {
  char *rest = NULL;
  const int64_t count = strtoll(*lines, &rest, 10);
  const size_t length = strlen(symbol);
  if (*rest != ' ' || strncmp(rest + 1, symbol, length) != 0 || rest[1 + length] != '\n')
    return RECORD_UNKNOWN;
  *lines = rest + length + 2;
  return count;
}

void measure_finish(struct measurement *measurement, const char *const *assembler,
                    const char *folder, struct record_unit *unit) {
  struct outcome *own = &measurement->own;
  FILE *parent = measurement->to_parent;
  fflush(measurement->tee);
  if (parent)
    _exit(!(send_text(&own->counts, parent) && send_text(&own->assembly, parent) &&
            fflush(parent) == 0));
  struct binary edited, stock;
  if (!measurement->has_stock || !*assembler || fflush(own->counts.stream) != 0 ||
      fflush(own->assembly.stream) != 0 ||
      !assemble(measurement->arena, assembler, folder, &own->assembly, &edited))
    return;
  stock = edited;
  if (*unit->id &&
      !assemble(measurement->arena, assembler, folder, &measurement->stock.assembly, &stock))
    return;
  unit->bytes = (struct record_pair){stock.code_bytes, edited.code_bytes};
  char *own_counts = own->counts.bytes, *stock_counts = measurement->stock.counts.bytes;
  for (struct record_function *function = unit->functions;
       function < unit->functions + unit->function_count; function++) {
    const char *symbol = function->symbol;
    function->bytes = (struct record_pair){bytes_of(&stock, symbol), bytes_of(&edited, symbol)};
    function->executed =
        (struct record_pair){take_count(&stock_counts, symbol), take_count(&own_counts, symbol)};
  }
}
