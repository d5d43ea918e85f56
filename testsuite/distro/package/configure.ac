AC_INIT([pixel], [1])
AM_INIT_AUTOMAKE([foreign no-dependencies])
AC_PROG_CXX
LT_INIT([disable-static])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
