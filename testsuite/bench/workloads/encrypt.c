/* Takes a key from the input's SHA-256, encrypts the input with Mbed TLS's AES and then its
 * ChaCha20-Poly1305, and prints the tag and the result's SHA-512. */
#include "input.h"

#include <mbedtls/aes.h>
#include <mbedtls/chachapoly.h>
#include <mbedtls/sha256.h>
#include <mbedtls/sha512.h>

int main(void) {
  struct input *input = read_input();
  unsigned char *const text = input->bytes, key[32], vector[16] = {0}, tag[16], sum[64];
  const size_t size = input->size - input->size % sizeof vector;
  mbedtls_aes_context aes;
  mbedtls_chachapoly_context chacha;
  mbedtls_aes_init(&aes);
  mbedtls_chachapoly_init(&chacha);
  return mbedtls_sha256_ret(text, size, key, 0) ||
         mbedtls_aes_setkey_enc(&aes, key, 8 * sizeof key) ||
         mbedtls_aes_crypt_cbc(&aes, MBEDTLS_AES_ENCRYPT, size, vector, text, text) ||
         mbedtls_chachapoly_setkey(&chacha, key) ||
         mbedtls_chachapoly_encrypt_and_tag(&chacha, size, vector, NULL, 0, text, text, tag) ||
         mbedtls_sha512_ret(text, size, sum, 0) || !fwrite(tag, sizeof tag, 1, stdout) ||
         !fwrite(sum, sizeof sum, 1, stdout);
}
