#include "pixel.c" // NOLINT(bugprone-suspicious-include)
