/* The plugin edits this, and the stack protector and fortification each leave a call in it. */
#include <stdio.h>

int print_pixel(unsigned red, unsigned green, unsigned blue) {
  char text[16];
  (void)snprintf(text, blue, "%x", (red & 0xf8) << 8 | (green & 0xfc) << 3 | (blue & 0xf8) >> 3);
  return puts(text);
}
