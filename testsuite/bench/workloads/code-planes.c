/* Codes the bit planes of a grey picture with JBIG-KIT, decodes them, and prints both results. */
#include "input.h"

#include <jbig.h>
#include <string.h>

enum { WIDTH = 768, HEIGHT = 250, PLANES = 8 };

static struct input coded;

static void append(unsigned char *bytes, size_t size, void *unused) {
  (void)unused;
  memcpy(coded.bytes + coded.size, bytes, size);
  coded.size += size;
}

static void print(unsigned char *bytes, size_t size, void *stream) {
  if (!fwrite(bytes, size, 1, stream))
    abort();
}

int main(void) {
  static unsigned char bits[PLANES][WIDTH / 8 * HEIGHT];
  unsigned char *planes[PLANES];
  for (int plane = 0; plane < PLANES; plane++)
    planes[plane] = bits[plane];
  jbg_split_planes(WIDTH, HEIGHT, PLANES, PLANES, read_input()->bytes, planes, 1);
  struct jbg_enc_state encoder;
  jbg_enc_init(&encoder, WIDTH, HEIGHT, PLANES, planes, append, NULL);
  jbg_enc_layers(&encoder, 1);
  jbg_enc_out(&encoder);
  print(coded.bytes, coded.size, stdout);
  struct jbg_dec_state decoder;
  jbg_dec_init(&decoder);
  if (jbg_dec_in(&decoder, coded.bytes, coded.size, NULL) != JBG_EOK)
    return EXIT_FAILURE;
  jbg_dec_merge_planes(&decoder, 1, print, stdout);
}
