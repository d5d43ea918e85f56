/* A line's footprint holds what its operands do not name. The values are the architectures'. */
#include "desc/footprint.h"
#include "tool/show.h"
#include "unit/desc/load.h"

/* A line, what it writes, and what it reads. */
typedef const char *const example[3];

static void check_footprint(struct desc_footprint footprint, const char *wanted) {
  char text[300] = "";
  FILE *out = fmemopen(text, sizeof text, "w");
  show_footprint(out, footprint);
  fclose(out);
  CHECK_STRING(text + (*text == ' '), wanted);
}

static void check_lines(const char *isa, const example *examples, size_t count) {
  struct desc *desc = load(isa, NULL, NULL);
  for (size_t i = 0; i < count; i++) {
    const struct desc_match match = desc_identify(desc, examples[i][0]);
    CHECK(match.insn);
    if (!match.insn)
      continue;
    check_footprint(desc_writes(&match), examples[i][1]);
    check_footprint(desc_reads(&match), examples[i][2]);
  }
  desc_free(desc);
}

static void power_lines(void) {
  static const example examples[] = {
      {"addi 3,0,1", "r3", ""},
      {"adde. 3,0,5", "r3 flags0 carry", "r0 r5 carry"},
      {"cmpd 7,12,0", "flags7", "r0 r12"},
      {"cmpd 12,0", "flags0", "r0 r12"},
      {"fadd. 1,2,3", "flags1", ""},
      {"vcmpequb. 1,2,3", "flags6", ""},
      {"stdcx. 3,0,4", "flags0 memory", "r3 r4"},
      {"cror 30,0,5", "flags7", "flags0 flags1"},
      {"mtcrf 129,9", "flags0 flags7", "r9"},
      {"mfcr 9,32", "r9", "flags2"},
      {"mtxer 9", "carry", "r9"},
      {"mfspr 9,256", "r9", ""},
      {"stdu 0,-4096(1)", "r1 memory", "r0 r1"},
      {"lbzu 3,1(4)", "r3 r4", "r4 memory"},
      {"stwbrx 3,0,4", "memory", "r3 r4"},
      {"lq 6,0(4)", "r6 r7", "r4 memory"},
      {"lmw 29,8(1)", "r29 r30 r31", "r1 memory"},
      {"bne 7,.L1", "", "flags7"},
      {"bdnzt 2,.L1", "count", "flags0 count"},
      {"bcl 20,31,$+4", "link", ""},
      {"beqlr 0", "", "flags0 link"},
      {"bctrl", "link", "count"},
  };
  check_lines("power", examples, sizeof examples / sizeof *examples);
}

static void z_lines(void) {
  static const example examples[] = {
      {"la %r1,8(%r2,%r3)", "r1", "r2 r3"},
      {"alcgr %r1,%r2", "r1 flags0", "r1 r2 flags0"},
      {"dlgr %r2,%r5", "r2 r3", "r2 r3 r5"},
      {"lmg %r14,%r1,0(%r9)", "r0 r1 r14 r15", "r9 memory"},
      {"brxle %r1,%r4,.L1", "r1 flags0", "r1 r4 r5"},
      {"srst %r1,%r2", "r1 r2 flags0", "r0 r1 r2 memory"},
      {"brasl %r14,f", "r14 flags0", "r14"},
      {"pfpo", "r1 flags0", "r0"},
  };
  check_lines("z", examples, sizeof examples / sizeof *examples);
}

static void what_is_not_known_may_be_anything(void) {
  struct desc *desc = load("z", NULL, NULL);
  const struct desc_match executed = desc_identify(desc, "exrl %r1,.L1");
  const struct desc_match named = desc_identify(desc, "lgr some_register,%r2");
  CHECK(desc_writes(&executed).general == UINT32_MAX && desc_writes(&executed).flags & 1);
  CHECK_EQUAL(desc_writes(&named).general, UINT32_MAX);
  desc_free(desc);
}

static void an_unknown_place_is_an_error(void) {
  struct desc_error error;
  CHECK(!try_load("z", NULL, HEADER("changes z") "set writes=r1,r99 for lr\n", &error));
  CHECK(strstr(error.message, "test.desc:3: 'r99' is not one of"));
}

int main(void) {
  RUN(power_lines);
  RUN(z_lines);
  RUN(what_is_not_known_may_be_anything);
  RUN(an_unknown_place_is_an_error);
  return test_status();
}
