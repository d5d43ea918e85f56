#include "gcc/identify.h"

#include "gcc/insn-printer.h"

namespace {

/* Skips blanks, labels, directives and comments. Gives the end of the text if no more is left. */
const char *next_instruction(const char *text) {
  for (;;) {
    text += strspn(text, " \t\n;");
    const size_t word = strcspn(text, " \t\n;:");
    if (text[word] == ':')
      text += word + 1;
    else if (*text == '#' || startswith(text, ".reloc"))
      text += strcspn(text, "\n");
    else
      return text;
  }
}

} // namespace

identity identify(const struct desc *desc, insn_printer &printer, rtx_insn *insn) {
  identity result;
  result.kind = IDENTITY_UNKNOWN;
  result.fits = false;
  result.count = 0;
  result.text = printer.print(insn);
  if (!result.text)
    return result;
  if (strcmp(result.text, "#") == 0) {
    result.kind = IDENTITY_MUST_SPLIT;
    return result;
  }
  bool fits = true;
  for (const char *line = next_instruction(result.text); *line;
       line = next_instruction(line + strcspn(line, "\n;"))) {
    const desc_match match = desc_identify(desc, line);
    if (!match.insn || result.count == IDENTITY_MAX_INSTRUCTIONS) {
      result.count = 0;
      return result;
    }
    fits &= match.fits;
    result.lines[result.count] = line;
    result.instructions[result.count++] = match;
  }
  result.kind = IDENTITY_KNOWN;
  result.fits = fits;
  return result;
}
