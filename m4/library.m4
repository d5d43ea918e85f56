# ISAOPT_LIBRARY(NAME, HEADER, LIBRARY, SYMBOL, PACKAGE)
# Sets NAME_LIBS, or stops with the name of the Debian package to install.
AC_DEFUN([ISAOPT_LIBRARY], [
  AC_CHECK_HEADER([$2], [], [AC_MSG_ERROR([$2 is missing; install $5])])
  AC_CHECK_LIB([$3], [$4], [AC_SUBST([$1_LIBS], [-l$3])],
               [AC_MSG_ERROR([lib$3 is missing; install $5])])
])
