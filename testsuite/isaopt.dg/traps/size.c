/* The traps, with the costs of -Os. */
/* { dg-do run } */
/* { dg-options "-Os" } */
#include "traps.h"

/* { dg-final { prints-as-stock } } */
