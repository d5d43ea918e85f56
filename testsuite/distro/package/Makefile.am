lib_LTLIBRARIES = libc-pixel.la libcxx-pixel.la
libc_pixel_la_SOURCES = pixel.c
libcxx_pixel_la_SOURCES = pixel-cxx.cc
