# The shell.
bridge_files += \
  plugin/gcc/bit-passes.cc \
  plugin/gcc/bit-passes.h \
  plugin/gcc/family.h \
  plugin/gcc/gcc-headers.h \
  plugin/gcc/identify.cc \
  plugin/gcc/identify.h \
  plugin/gcc/insn-printer.cc \
  plugin/gcc/insn-printer.h \
  plugin/gcc/pass-context.cc \
  plugin/gcc/pass-context.h \
  plugin/gcc/plugin.cc
bridge_power_files += plugin/gcc/power/family.cc
bridge_z_files += plugin/gcc/z/family.cc
