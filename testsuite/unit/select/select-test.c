/* Selection on POWER's description, with a compiler that does as each case tells it. */
#include "select/select.h"
#include "support/bits.h"
#include "unit/check/builder.h"
#include "unit/desc/load.h"

static struct graph *graph;
static struct selector selector;

static struct {
  const char *text; /* What every insn prints. */
  bool refuses, clobbers_flags;
  unsigned builds;
} compiler;

static struct insn *build(struct host *host, const struct effect *effects, unsigned count) {
  CHECK(count == 1 || effects[1].kind == EFFECT_CLOBBER);
  compiler.builds++;
  const struct effect all[] = {
      effects[0], {EFFECT_CLOBBER, expr_flags(graph->arena, SIGNED_FLAGS, FLAGS), NULL, false}};
  struct insn *insn = insn_create(graph, all, 1 + compiler.clobbers_flags);
  insn->origin = host;
  return compiler.refuses ? NULL : insn;
}

static const char *print(struct host *host, const struct insn *insn, struct printing *printing) {
  (void)host;
  for (unsigned i = 0; i < insn->read_count; i++)
    printing->reads[i] = graph->registers[insn->reads[i]].number;
  for (unsigned i = 0; i < insn->write_count; i++)
    printing->writes[i] = graph->registers[insn->writes[i]].number;
  return compiler.text;
}

static void end_function(void) {
  if (graph)
    arena_destroy(graph->arena);
  graph = NULL;
}

/* The flags are CR0. */
static void begin_next_function(void) {
  end_function();
  selector.graph = graph = begin_function(STAGE_LATE, 64);
  for (reg_id reg = 1; reg <= FLAGS; reg++) {
    graph->registers[reg].bank = reg == FLAGS ? BANK_FLAGS : BANK_GENERAL;
    graph->registers[reg].number = (int8_t)(reg == FLAGS ? 0 : reg);
    graph->scratch_registers |= single_bit(reg);
  }
  graph->result_flags = FLAGS;
}

static void begin(const char *text) {
  if (selector.cache)
    selection_cache_destroy(selector.cache);
  selector.cache = selection_cache_create();
  memset(&compiler, 0, sizeof compiler);
  compiler.text = text;
  begin_next_function();
}

static struct insn *select_set(reg_id reg, const struct expr *value) {
  return select_effects(&selector, &(struct effect){EFFECT_SET, REG(64, reg), value, false}, 1);
}

static struct insn *select_product(reg_id to, reg_id a, reg_id b) {
  return select_set(to, BINARY(MULT, 64, REG(64, a), REG(64, b)));
}

static void one_question_for_a_shape(void) {
  begin("mulld 1,2,3");
  compiler.clobbers_flags = true;
  CHECK(select_product(1, 2, 3) != NULL);
  begin_next_function();
  struct insn *predicted = select_product(4, 5, 6);
  CHECK_EQUAL(compiler.builds, 1);
  if (!CHECK(predicted && !predicted->origin && insn_writes(predicted, FLAGS)))
    return;
  CHECK_STRING(sole_record(predicted->assembly)->mnemonic, "mulld");
  compiler.text = "mulld 4,5,6";
  CHECK(select_build(&selector, predicted) && predicted->origin);
}

static void other_shapes_are_asked_about(void) {
  begin("");
  compiler.refuses = true;
  graph->registers[6].allocation_class = 1;
  for (int round = 0; round < 2; round++) {
    CHECK(!select_product(1, 2, 3) && !select_product(1, 1, 3) && !select_product(1, 2, 6));
    CHECK(!select_set(1, CONST(64, 1)) && !select_set(1, CONST(64, 2)));
    CHECK_EQUAL(compiler.builds, 5);
  }
}

static void wrong_predictions_are_caught(void) {
  begin("mulld 1,2,3");
  CHECK(select_product(1, 2, 3) != NULL);
  compiler.text = "mulld 4,5,6";
  compiler.clobbers_flags = true;
  CHECK(!select_build(&selector, select_product(4, 5, 6)));
  compiler.clobbers_flags = false;
  compiler.refuses = true;
  CHECK(!select_build(&selector, select_product(4, 5, 6)));
  compiler.refuses = false;
  CHECK(select_build(&selector, select_product(4, 5, 6)));
}

/* Whether r1 = r2 << count may be printed so. */
static bool accepts(const char *text, unsigned count) {
  begin(text);
  return select_set(1, BINARY(ASHIFT, 64, REG(64, 2), CONST(64, count)));
}

static void text_must_agree_with_effects(void) {
  CHECK(accepts("sldi 1,2,8", 8));
  CHECK(!accepts("sldi 1,2,9", 8));
  CHECK(!accepts("rldicr 1,2,8,56", 8));
  CHECK(!accepts("sldi 1,3,8", 8));
  CHECK(!accepts("rldicr. 1,2,8,55", 8));
  CHECK(!accepts("unheard 1,2,8", 8));
}

/* z's rosbg pattern takes a mask one bit too wide, where it brings in a bit of the source. */
static void one_stray_bit_is_seen(void) {
  struct desc *z = load("z", NULL, NULL);
  const struct desc *power = selector.desc;
  selector.desc = z;
  for (unsigned count = 2; count < 40; count++) {
    for (unsigned stray = 0; stray < 2; stray++) {
      char text[40];
      (void)snprintf(text, sizeof text, "rosbg %%r1,%%r2,%u,%u,%u", 56 - count, 63 - count + stray,
                     count);
      begin(text);
      compiler.clobbers_flags = true;
      const struct expr *field = BINARY(AND, 64, BINARY(ASHIFT, 64, REG(64, 2), CONST(64, count)),
                                        CONST(64, low_mask(count + 8) & ~low_mask(count - stray)));
      CHECK_EQUAL(!select_set(1, BINARY(IOR, 64, field, REG(64, 1))), stray);
    }
  }
  selector.desc = power;
  desc_free(z);
}

static void degenerate_shifts_are_never_built(void) {
  CHECK(!accepts("", 0) && !compiler.builds);
  CHECK(!accepts("", 64) && !compiler.builds);
}

static const struct insn *lifted_as(const char *text) {
  begin(text);
  struct insn *insn = append(graph->blocks[0], use_insn(graph, 2));
  insn_add_write(graph, insn, 1);
  insn->traits = 0;
  insn->origin = insn;
  select_find_hidden_writes(&selector);
  return insn;
}

static void hidden_writes_come_from_the_text(void) {
  CHECK_EQUAL(lifted_as("neg 1,2")->hidden_writes, 0);
  CHECK_EQUAL(lifted_as("neg. 1,2")->hidden_writes, single_bit(FLAGS));
  CHECK_EQUAL(lifted_as("neg 3,2\n\tmr 1,3")->hidden_writes, single_bit(3));
  const char *const unknown[] = {"unheard 1,2", "bl helper", NULL};
  for (size_t i = 0; i < COUNT_OF(unknown); i++) {
    const struct insn *insn = lifted_as(unknown[i]);
    CHECK(insn->hidden_writes == graph->scratch_registers && insn->traits & TRAIT_BARRIER);
  }
}

int main(void) {
  struct host host = {.build = build, .print = print};
  struct desc *desc = load("power", NULL, NULL);
  selector = (struct selector){.host = &host, .desc = desc};
  RUN(one_question_for_a_shape);
  RUN(other_shapes_are_asked_about);
  RUN(wrong_predictions_are_caught);
  RUN(text_must_agree_with_effects);
  RUN(one_stray_bit_is_seen);
  RUN(degenerate_shifts_are_never_built);
  RUN(hidden_writes_come_from_the_text);
  end_function();
  selection_cache_destroy(selector.cache);
  desc_free(desc);
  return test_status();
}
