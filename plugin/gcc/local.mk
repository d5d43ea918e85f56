bridge_files += \
  plugin/gcc/abi-extensions.cc plugin/gcc/build.cc plugin/gcc/builds.h plugin/gcc/claims.cc \
  plugin/gcc/commit.cc plugin/gcc/dependencies.cc plugin/gcc/family.h plugin/gcc/gcc-headers.h \
  plugin/gcc/gcc-versions.h plugin/gcc/insn-printer.cc plugin/gcc/insn-printer.h \
  plugin/gcc/commit-layout.cc plugin/gcc/lift-layout.cc \
  plugin/gcc/lift-pairs.cc plugin/gcc/lift-vectors.cc plugin/gcc/pattern-lifter.h \
  plugin/gcc/lift-opaque.cc plugin/gcc/lift-pattern.cc plugin/gcc/lift-registers.cc \
  plugin/gcc/lift.cc plugin/gcc/lifted.h plugin/gcc/lower.cc plugin/gcc/lto.cc \
  plugin/gcc/debug-fields.cc plugin/gcc/operators.h plugin/gcc/padding.cc \
  plugin/gcc/pass-context.h plugin/gcc/plugin.cc plugin/gcc/recheck.cc \
  plugin/gcc/recorded-options.cc plugin/gcc/remarks.cc plugin/gcc/session.cc \
  plugin/gcc/session.h plugin/gcc/spill-slots.cc plugin/gcc/stand-ins.cc plugin/gcc/widen-pseudo.cc \
  plugin/gcc/no-overflow.cc plugin/gcc/lto-inputs.cc plugin/gcc/savings.cc plugin/gcc/stamp.cc \
  plugin/gcc/unit.h plugin/gcc/unit-record.cc
bridge_power_files += \
  plugin/gcc/power/family.cc plugin/gcc/power/flag-modes.cc plugin/gcc/power/probe-loop.cc \
  plugin/gcc/power/registers.cc
bridge_z_files += \
  plugin/gcc/z/family.cc plugin/gcc/z/flag-modes.cc plugin/gcc/z/registers.cc \
  plugin/gcc/z/registers.h plugin/gcc/z/save-together.cc plugin/gcc/z/stack-check.cc
