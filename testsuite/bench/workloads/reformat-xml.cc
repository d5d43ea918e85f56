/* Parses XML with TinyXML-2, and prints a copy of it. */
#include "input.h"

#include <tinyxml2.h>

int main() {
  const input *text = read_input();
  tinyxml2::XMLDocument document, copy;
  if (document.Parse(reinterpret_cast<const char *>(text->bytes), text->size) !=
      tinyxml2::XML_SUCCESS)
    return EXIT_FAILURE;
  document.DeepCopy(&copy);
  tinyxml2::XMLPrinter printer;
  copy.Print(&printer);
  return puts(printer.CStr()) == EOF;
}
