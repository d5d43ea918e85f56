/* Parses a play with pugixml, and prints what some XPath queries find in it. */
#include "input.h"

#include <pugixml.hpp>

int main() {
  const input *text = read_input();
  pugi::xml_document play;
  if (!play.load_buffer(text->bytes, text->size))
    return EXIT_FAILURE;
  pugi::xml_writer_file output(stdout);
  for (const char *query : {"//SPEECH[count(LINE) > 12]", "//LINE[contains(., 'moon')]/..",
                            "//SPEECH[SPEAKER = following-sibling::SPEECH[2]/SPEAKER]/LINE[last()]",
                            "//LINE[starts-with(translate(., 'THE', 'the'), 'the')] | //STAGEDIR"})
    for (const pugi::xpath_node &found : play.select_nodes(query))
      found.node().print(output);
}
