cmake_minimum_required(VERSION 3.15)
project(pixel C CXX)
add_library(c-pixel SHARED pixel.c)
add_library(cxx-pixel SHARED pixel-cxx.cc)
