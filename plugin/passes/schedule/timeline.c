/* Draws a run's cycles, before and after scheduling. */
#include "passes/schedule/search.h"

#include <string.h>
#include <sys/param.h>

enum { MAX_COLUMNS = 80 };

static char mark(const struct pipeline_step *step, int cycle) {
  if (cycle == step->issue)
    return 'I';
  if (cycle > step->issue)
    return cycle < step->done ? 'e' : '.';
  return cycle >= step->dispatch ? '=' : '.';
}

static void print_order(FILE *out, struct pipeline *pipeline, const struct sched_region *region,
                        const struct sched_order *order) {
  const int cycles = pipeline_time_cold(pipeline, order);
  const int columns = MIN(cycles, MAX_COLUMNS);
  fputs("      ", out);
  for (int cycle = 0; cycle < columns; cycle++)
    fputc('0' + cycle % 10, out);
  fputc('\n', out);
  for (unsigned i = 1; i <= pipeline->length; i++) {
    const struct pipeline_step *step = &pipeline->steps[i];
    if (i <= region->body_count)
      fprintf(out, "  %2u  ", step->op - region->head_count + 1);
    else
      fputs("      ", out);
    for (int cycle = 0; cycle < columns; cycle++)
      fputc(mark(step, cycle), out);
    fprintf(out, "%c %s\n", step->done > columns ? '>' : ' ', region->ops[step->op].text);
  }
}

static void print_cost(FILE *out, const char *title, const struct sched_region *region,
                       struct sched_cost cost) {
  fprintf(out, "%s: %d cycles on %s", title, cost.cold, region->cpu->name);
  if (region->is_loop)
    fprintf(out, ", %.1f a trip in steady state", (double)cost.warm / sched_timed_trips(region));
  else if (region->head_count)
    fprintf(out, ", %d with the code before it", cost.warm);
  fputc('\n', out);
}

void timeline_print(FILE *out, const struct sched_region *region, const struct schedule *schedule) {
  struct arena *arena = arena_create();
  struct pipeline *pipeline = pipeline_create(arena, region);
  const struct sched_order given = sched_given_order();
  print_cost(out, "before", region, schedule->before);
  print_order(out, pipeline, region, &given);
  if (memcmp(given.ops, schedule->order.ops, region->body_count) == 0) {
    fputs("after: the same\n", out);
  } else {
    print_cost(out, "after", region, schedule->after);
    print_order(out, pipeline, region, &schedule->order);
  }
  arena_destroy(arena);
}
