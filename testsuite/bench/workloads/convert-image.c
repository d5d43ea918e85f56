/* Decodes an image with stb, and encodes it as the argument says: png or jpeg. */
#include "input.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <string.h>

enum { CHANNELS = 3, JPEG_QUALITY = 85 };

static void emit(void *out, void *bytes, int size) { fwrite(bytes, 1, (size_t)size, out); }

int main(int argc, char **argv) {
  const struct input *input = read_input();
  int width = 0, height = 0;
  const stbi_uc *pixels =
      stbi_load_from_memory(input->bytes, (int)input->size, &width, &height, NULL, CHANNELS);
  if (!pixels || argc != 2)
    return EXIT_FAILURE;
  if (strcmp(argv[1], "png") == 0)
    return !stbi_write_png_to_func(emit, stdout, width, height, CHANNELS, pixels, 0);
  return !stbi_write_jpg_to_func(emit, stdout, width, height, CHANNELS, pixels, JPEG_QUALITY);
}
