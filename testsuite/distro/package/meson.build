project('pixel', 'c', 'cpp')
shared_library('c-pixel', 'pixel.c')
shared_library('cxx-pixel', 'pixel-cxx.cc')
