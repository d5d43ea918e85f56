/* Parses JSON with cJSON, and prints it indented. */
#include "input.h"

#include <cJSON.h>

int main(void) {
  const struct input *input = read_input();
  const cJSON *document = cJSON_ParseWithLength((const char *)input->bytes, input->size);
  return !document || puts(cJSON_Print(document)) == EOF;
}
