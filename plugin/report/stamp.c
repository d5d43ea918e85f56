/* Only a note outlasts both strip and eu-strip, and Linux's linker scripts have a place for no
 * other new name than .note.*. The notes have one size, so that the linker merges equal ones. They
 * are in a group, or else gas warns of a note that can be merged; it is not a COMDAT group, whose
 * one copy --gc-sections would drop together with the object that it came from. */
#include "report/stamp.h"

#include <elf.h>
#include <string.h>

#define SECTION ".note." STAMP_OWNER
enum { PADDED_OWNER_BYTES = 8, LONGEST_NAME = 40 };

void stamp_print_note(FILE *out, const char *description, const char *digest) {
  char name[LONGEST_NAME + 1], text[STAMP_TEXT_BYTES];
  snprintf(name, sizeof name, "%s", description);
  for (char *c = name; *c; c++)
    if (*c <= ' ' || *c > '~' || *c == '"' || *c == '\\')
      *c = '_';
  snprintf(text, sizeof text, PACKAGE_VERSION " %s %s", name, digest);
  fprintf(out,
          "\t.pushsection " SECTION ",\"MG\",@note,%zu," SECTION "\n"
          "\t.balign 4\n\t.long %zu,%d,%d\n\t.string \"" STAMP_OWNER "\"\n\t.balign 4\n"
          "\t.ascii \"%s\"\n\t.zero %zu\n\t.popsection\n",
          sizeof(Elf64_Nhdr) + PADDED_OWNER_BYTES + sizeof text, sizeof STAMP_OWNER,
          STAMP_TEXT_BYTES, STAMP_NOTE_TYPE, text, sizeof text - strlen(text));
}

void stamp_print_unit(FILE *out, const char *id) {
  fprintf(out, "\t.ident \"" STAMP_UNIT_PREFIX "%s\"\n", id);
}
