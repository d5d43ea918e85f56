# ISAOPT_TARGET_COMPILERS
# Sets TARGET_COMPILERS to one word for each compiler that gets a plugin:
#   NAME:FAMILY:DRIVER:PLUGIN-DIRECTORY
# NAME is the target and version, as in s390x-linux-gnu-12; FAMILY is power or z.
AC_DEFUN([ISAOPT_TARGET_COMPILERS], [
  AC_ARG_WITH([target-gcc],
    [AS_HELP_STRING([--with-target-gcc="CC1 CC2"],
      [build a plugin for each of these compilers @<:@every POWER or z GCC on PATH@:>@])])
  TARGET_COMPILERS=
  isaopt_lacking=
  AS_CASE([$with_target_gcc],
    [no], [],
    [yes|""], [_ISAOPT_FIND_COMPILERS],
    [for isaopt_gcc in $with_target_gcc; do
       _ISAOPT_ADD_COMPILER
       AS_IF([test -n "$isaopt_problem"], [AC_MSG_ERROR([$isaopt_problem])])
     done])
  AC_SUBST([TARGET_COMPILERS])
])

# A compiler that was only found, and is too old or lacks its headers, is an error only if no
# other will do.
AC_DEFUN([_ISAOPT_FIND_COMPILERS], [
  for isaopt_dir in `AS_ECHO(["$PATH"]) | tr "$PATH_SEPARATOR" ' '`; do
    for isaopt_gcc in "$isaopt_dir"/gcc "$isaopt_dir"/*-gcc "$isaopt_dir"/*gcc-@<:@0-9@:>@*; do
      test -x "$isaopt_gcc" || continue
      AS_CASE([`"$isaopt_gcc" -dumpmachine 2>/dev/null`], [powerpc*|ppc*|s390*], [], [continue])
      _ISAOPT_ADD_COMPILER
      AS_IF([test -n "$isaopt_problem"],
            [AC_MSG_WARN([$isaopt_problem])
             isaopt_lacking=$isaopt_problem])
    done
  done
  AS_IF([test -z "$TARGET_COMPILERS"],
    [AC_MSG_ERROR([${isaopt_lacking:-no GCC for POWER or z was found; install gcc-powerpc64le-linux-gnu or gcc-s390x-linux-gnu}])])
])

# Adds $isaopt_gcc unless it is there under another name, or sets $isaopt_problem.
AC_DEFUN([_ISAOPT_ADD_COMPILER], [
  isaopt_problem=
  isaopt_family=
  isaopt_target=`"$isaopt_gcc" -dumpmachine 2>/dev/null`
  AS_CASE([$isaopt_target],
    [powerpc*|ppc*], [isaopt_family=power],
    [s390*], [isaopt_family=z],
    [""], [isaopt_problem="cannot run $isaopt_gcc; install it, or correct --with-target-gcc"],
    [isaopt_problem="$isaopt_gcc compiles for $isaopt_target, which is neither POWER nor z"])
  if test -n "$isaopt_family"; then
    isaopt_version=`"$isaopt_gcc" -dumpversion`
    isaopt_plugins=`"$isaopt_gcc" -print-file-name=plugin`
    isaopt_name=$isaopt_target-$isaopt_version
    isaopt_major=${isaopt_version%%.*}
    if test "$isaopt_major" -lt 11; then
      isaopt_problem="$isaopt_gcc is GCC $isaopt_version; install GCC 11 or later"
    elif test -f "$isaopt_plugins/include/gcc-plugin.h"; then
      AS_CASE([" $TARGET_COMPILERS"], [*" $isaopt_name:"*], [],
        [AC_MSG_NOTICE([building a plugin for $isaopt_gcc in plugins/$isaopt_name])
         AS_IF([test "$isaopt_major" -gt 16],
               [AC_MSG_WARN([GCC $isaopt_major is newer than any that was audited; see doc/audit.md])])
         isaopt_word=$isaopt_name:$isaopt_family:`command -v "$isaopt_gcc"`:$isaopt_plugins
         TARGET_COMPILERS="${TARGET_COMPILERS:+$TARGET_COMPILERS }$isaopt_word"])
    else
      isaopt_package=gcc-$isaopt_major-plugin-dev
      test "$isaopt_target" = "`$CC -dumpmachine`" || isaopt_package=$isaopt_package-$isaopt_target
      isaopt_problem="the plugin headers of $isaopt_gcc are missing; install $isaopt_package"
    fi
  fi
])
