/* Works with LibTomMath's big numbers: a factorial, a root, a modular power and an inverse. */
#include <stdbool.h>
#include <stdio.h>
#include <tommath.h>

enum { FACTORS = 1500, MODULUS_BITS = 1279 };

static bool print(const mp_int *number) {
  static char digits[1 << 13];
  return mp_to_radix(number, digits, sizeof digits, NULL, 10) == MP_OKAY && puts(digits) != EOF;
}

int main(void) {
  mp_int factorial, root, prime, exponent, power, inverse;
  if (mp_init_multi(&factorial, &root, &prime, &exponent, &power, &inverse, NULL))
    return 1;
  mp_set(&factorial, 1);
  for (mp_digit factor = 2; factor <= FACTORS; factor++)
    if (mp_mul_d(&factorial, factor, &factorial))
      return 1;
  return mp_sqrt(&factorial, &root) || mp_2expt(&prime, MODULUS_BITS) || mp_decr(&prime) ||
         mp_mod(&root, &prime, &exponent) || mp_incr(&factorial) ||
         mp_mod_2d(&factorial, 2 * MODULUS_BITS, &inverse) ||
         mp_exptmod(&root, &exponent, &inverse, &power) || mp_invmod(&power, &prime, &inverse) ||
         !print(&root) || !print(&power) || !print(&inverse);
}
