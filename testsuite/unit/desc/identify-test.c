/* Lines of assembly, as GCC prints them, find their instructions. */
#include "support/bits.h"
#include "tool/show.h"
#include "unit/desc/load.h"

/* A line, and what it is; null if nothing. */
typedef const char *const example[2];

static void check_lines(const char *isa, const example *examples, size_t count) {
  struct desc *desc = load(isa, NULL, NULL);
  for (size_t i = 0; i < count; i++) {
    const struct desc_match match = desc_identify(desc, examples[i][0]);
    char text[200] = "nothing\n";
    if (match.insn) {
      FILE *out = fmemopen(text, sizeof text, "w");
      show_match(out, &match);
      fclose(out);
    }
    text[strcspn(text, "\n")] = '\0';
    CHECK_STRING(text, examples[i][1] ? examples[i][1] : "nothing");
  }
  desc_free(desc);
}

static void power_lines(void) {
  static const example examples[] = {
      {"\tsldi 3,4,5", "rldicr RA=3 RS=4 SH=5 MBE=58"},
      {"srdi. %r3,%r4,0 # comment", "rldicl. RA=3 RS=4 SH=0 MBE=0"},
      {"sldi 3,4,64", "rldicr RA=3 RS=4 SH=64 MBE=-1, which does not fit"},
      {"rlwinm 3,4,0,0xff", "rlwinm RA=3 RS=4 SH=0 MB=24 ME=31"},
      {"rlwinm 3,4,0,0xf000000f", "rlwinm RA=3 RS=4 SH=0 MB=28 ME=3"},
      {"rlwinm 3,4,0,0x101", "rlwinm RA=3 RS=4 SH=0 MB=23 ME=23, which does not fit"},
      {"ld 9,-8(1)", "ld RST=9 addr=-8"},
      {"ld 9,6(1)", "ld RST=9 addr=6, which does not fit"},
      {"lwz 9,32768(1)", "lwz RST=9 addr=32768, which does not fit"},
      {"ld 9,.LC0@toc@l(9)", "ld RST=9"},
      {"la 3,16(1)", "addi RST=3 RA=1 D=16"},
      {"lis 3,0xffff", "lis RST=3 D=65535"},
      {"beq+ 7,.L3", "bc BO=12 BI=30"},
      {"bl __tls_get_addr(x@tlsgd)\n\tnop", "bl"},
      {"MR 3,4", "or RA=3 RST=4 RB=4"},
      {"add 3,4", NULL},
      {"add 3,4,0(5)", NULL},
      {"add 1,2,3,4,5,6,7,8,9", NULL},
      {"risbg 1,2,3,4,5", NULL},
      {"", NULL},
  };
  check_lines("power", examples, COUNT_OF(examples));
}

static void z_lines(void) {
  static const example examples[] = {
      {"risbgn\t%r1,%r2,64-32,128+63,0", "risbgn R1=1 R2=2 I3=32 I4=191 I5=0"},
      {"risbg %r1,%r2,0,256,0", "risbg R1=1 R2=2 I3=0 I4=256 I5=0, which does not fit"},
      {"jne\t.L4", "brc M1=7"},
      {"locgrnh %r2,%r3", "locgr R1=2 R2=3 M3=13"},
      {"l %r1,4096(%r2,%r3)", "l R1=1 XBD2=4096, which does not fit"},
      {"ly %r1,4096(%r2,%r3)", "ly R1=1 XBD2=4096"},
      {"sllg %r1,%r2,3", "sllg R1=1 R3=2 BD2=3"},
      {"mvc 0(256,%r1),.L5-.L4(%r13)", "mvc BDL1=0"},
      {"cli 0(%r1,%r2),3", NULL},
      {"ahi %r1,%r2", NULL},
  };
  check_lines("z", examples, COUNT_OF(examples));
}

static void addresses_give_their_registers(void) {
  struct desc *desc = load("z", NULL, NULL);
  const struct desc_match indexed = desc_identify(desc, "lg %r1,8(%r2,%r15)");
  CHECK(indexed.index == 2 && indexed.base == 15);
  const struct desc_match plain = desc_identify(desc, "lg %r1,8(%r3)");
  CHECK(plain.index == -1 && plain.base == 3);
  desc_free(desc);
}

static void twins_point_both_ways(void) {
  struct desc *desc = load("power", NULL, NULL);
  CHECK(desc_find(desc, "add")->record_form == desc_find(desc, "add."));
  CHECK(desc_find(desc, "add.")->plain_form == desc_find(desc, "add"));
  CHECK(!desc_find(desc, "andi.")->plain_form && !desc_find(desc, "addi")->record_form);
  desc_free(desc);
}

int main(void) {
  RUN(power_lines);
  RUN(z_lines);
  RUN(addresses_give_their_registers);
  RUN(twins_point_both_ways);
  return test_status();
}
