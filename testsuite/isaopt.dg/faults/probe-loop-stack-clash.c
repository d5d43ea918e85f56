/* { dg-do run } */
/* { dg-options "-O2 -fstack-clash-protection" } */
#include "probe-loop.h"
