EXTRA_DIST += testsuite/compilers

PHONY_TARGETS += check-compilers check-native
check-compilers: all
	@$(test_environment) $(srcdir)/testsuite/compilers/check-matrix '$(COMPILERS)'

# Debian 12 has a native GCC 12, and a port to boot, for these.
debian_port_compilers = $(filter powerpc64le-linux-gnu-12 s390x-linux-gnu-12,$(compiler_names))

check-native: $(addprefix check-native-,$(debian_port_compilers))
check-native-%: check-dejagnu-%
	@$(srcdir)/testsuite/compilers/check-native $(filter $*:%,$(TARGET_COMPILERS))
