#include "passes/schedule/pipeline.h"
#include "passes/schedule/schedule.h"
#include "unit/schedule/sample.h"

/* The cycle in which each op issues, as digits, and then the time when warm. */
static void expect(const struct sample *sample, const char *issues, int warm) {
  struct arena *arena = arena_create();
  struct pipeline *pipeline = pipeline_create(arena, &sample->region);
  const struct sched_order order = sched_given_order();
  CHECK_EQUAL(pipeline_time_warm(pipeline, &order), warm);
  pipeline_time_cold(pipeline, &order);
  char found[SCHED_MAX_OPS + 1] = {0};
  for (unsigned i = 0; i < pipeline->length; i++)
    found[i] = (char)('0' + pipeline->steps[i + 1].issue);
  CHECK_STRING(found, issues);
  arena_destroy(arena);
}

static void add_all(struct sample *sample, const struct desc_cpu *cpu, const char *kinds) {
  static const char letters[] = "alsdcxb"; /* In the order of enum sample_kind. */
  sample_start(sample, cpu);
  for (; *kinds; kinds++)
    sample_add(sample, (enum sample_kind)(strchr(letters, *kinds) - letters), NONE, NONE, NONE);
}

static void expect_independent(const struct desc_cpu *cpu, const char *kinds, const char *issues) {
  struct sample sample;
  add_all(&sample, cpu, kinds);
  expect(&sample, issues, 0);
}

static void only_an_in_order_cpu_stalls(void) {
  for (int in_order = 0; in_order < 2; in_order++) {
    struct sample sample;
    sample_start(&sample, in_order ? &in_order_cpu : &wide_cpu);
    sample_add(&sample, LOAD, 1, NONE, NONE);
    sample_add(&sample, ADD, 2, 1, NONE);
    sample_add(&sample, ADD, 3, NONE, NONE);
    expect(&sample, in_order ? "044" : "040", 0);
  }
}

static void units_and_width_limit_issue(void) {
  expect_independent(&wide_cpu, "lll", "012");
  expect_independent(&wide_cpu, "dda", "003");
  expect_independent(&in_order_cpu, "aal", "001");
  expect_independent(&wide_cpu, "caaa", "0012");
}

static void window_limits_dispatch(void) { expect_independent(&wide_cpu, "dbbbbbb", "0001119"); }

static void groups_limit_dispatch(void) {
  expect_independent(&wide_cpu, "ac", "01");
  expect_independent(&in_order_cpu, "axa", "014");
  expect_independent(&grouping_cpu, "aal", "001");
  expect_independent(&grouping_cpu, "aab", "000");
  expect_independent(&grouping_cpu, "aabb", "0001");
}

static void late_read_hides_latency(void) {
  struct sample sample;
  sample_start(&sample, &wide_cpu);
  sample_add(&sample, DIVIDE, 1, NONE, NONE);
  sample_add(&sample, CRACKED, 2, 1, NONE);
  sample_add(&sample, CRACKED, 3, NONE, 1);
  expect(&sample, "047", 0);
}

static void state_carries_from_the_head(void) {
  struct sample sample;
  sample_start(&sample, &wide_cpu);
  sample_add(&sample, DIVIDE, 1, NONE, NONE);
  sample_end_head(&sample);
  sample_add(&sample, ADD, 2, 1, NONE);
  expect(&sample, "0", 8);
}

static void state_carries_round_a_loop(void) {
  struct sample sample;
  sample_start(&sample, &wide_cpu);
  sample_add(&sample, LOAD, 1, 1, NONE);
  sched_make_loop(&sample.region);
  expect(&sample, "0", 4 * (int)sched_timed_trips(&sample.region));
}

/* One addition writes half of what the division wrote, and the other reads the register. */
static void half_a_register_waits_for_the_other(void) {
  static const struct {
    bool merges, reads_whole;
    const char *issues;
  } cases[] = {{false, false, "001"}, {false, true, "007"}, {true, false, "078"}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    struct sample sample;
    sample_start(&sample, &wide_cpu);
    sample_add(&sample, DIVIDE, 1, NONE, NONE);
    sample_add(&sample, ADD, 1, NONE, NONE);
    sample_add(&sample, ADD, NONE, 1, NONE);
    sample.accesses[0][0].is_whole = true;
    sample.accesses[1][0].merges = cases[i].merges;
    sample.accesses[2][0].is_whole = cases[i].reads_whole;
    expect(&sample, cases[i].issues, 0);
  }
}

static void floor_counts_latencies_width_and_units(void) {
  static const struct {
    const char *kinds;
    int floor;
  } cases[] = {{"l", 4}, {"ad", 7}, {"bbbbbbb", 3}, {"lll", 6}, {"aaaaa", 3}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    struct sample sample;
    add_all(&sample, &wide_cpu, cases[i].kinds);
    CHECK_EQUAL(schedule_floor(&sample.region), cases[i].floor);
  }
}

int main(void) {
  RUN(only_an_in_order_cpu_stalls);
  RUN(units_and_width_limit_issue);
  RUN(window_limits_dispatch);
  RUN(groups_limit_dispatch);
  RUN(late_read_hides_latency);
  RUN(state_carries_from_the_head);
  RUN(state_carries_round_a_loop);
  RUN(half_a_register_waits_for_the_other);
  RUN(floor_counts_latencies_width_and_units);
  return test_status();
}
