AC_INIT([isaopt], [0.3.0])
AC_CONFIG_SRCDIR([plugin/ir/graph.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_CXX
AM_PROG_AR
AC_SUBST([ARFLAGS], [cr])
AC_PROG_RANLIB
AC_CHECK_TOOL([NM], [nm])
AC_CHECK_TOOL([OBJCOPY], [objcopy])
AC_SEARCH_LIBS([dlopen], [dl])
AC_ARG_VAR([PYTHON], [Python 3.11 or later, for the tests and make rebuild])
AC_CHECK_PROGS([PYTHON], [python3], [python3])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
WARNINGS="-Wall -Wextra"
AS_IF([test "$enable_werror" = yes], [WARNINGS="$WARNINGS -Werror"])
AC_SUBST([WARNINGS])

ISAOPT_LIBRARY([ELF], [gelf.h], [elf], [elf_begin], [libelf-dev])
ISAOPT_LIBRARY([GMP], [gmp.h], [gmp], [__gmpz_init], [libgmp-dev])
ISAOPT_LIBRARY([JANSSON], [jansson.h], [jansson], [json_loadf], [libjansson-dev])
ISAOPT_LIBRARY([PICOSAT], [picosat/picosat.h], [picosat], [picosat_init], [picosat])
ISAOPT_TARGET_COMPILERS
AC_ARG_VAR([PLUGIN_ROOT], [put in front of each compiler's plugin directory, which ignores --prefix])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
