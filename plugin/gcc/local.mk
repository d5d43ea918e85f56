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

# Living in a distribution's builds.
bridge_files += \
  plugin/gcc/builds.h \
  plugin/gcc/dependencies.cc \
  plugin/gcc/gcc-versions.h \
  plugin/gcc/lto.cc \
  plugin/gcc/recorded-options.cc

# Between RTL and the graph.
bridge_files += \
  plugin/gcc/commit.cc \
  plugin/gcc/lift-pattern.cc \
  plugin/gcc/lift-registers.cc \
  plugin/gcc/lift.cc \
  plugin/gcc/lifted.h \
  plugin/gcc/lower.cc \
  plugin/gcc/lower.h \
  plugin/gcc/operators.h \
  plugin/gcc/price.cc \
  plugin/gcc/abi-extensions.cc \
  plugin/gcc/propose-asm.cc \
  plugin/gcc/propose.cc \
  plugin/gcc/widen-pseudo.cc \
  plugin/gcc/withdraw.cc
bridge_power_files += plugin/gcc/power/flag-modes.cc plugin/gcc/power/registers.cc
bridge_z_files += plugin/gcc/z/flag-modes.cc plugin/gcc/z/registers.cc

# For the compare pass.
bridge_files += plugin/gcc/decided-branch.cc plugin/gcc/flag-forms.cc plugin/gcc/flag-forms.h
