/* { dg-do run } */
/* { dg-options "-O2 -fstack-check" } */
#include "probe-loop.h"
