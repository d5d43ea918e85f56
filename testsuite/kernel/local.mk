EXTRA_DIST += testsuite/kernel

# check-kernel-NAME is one compiler's share.
PHONY_TARGETS += check-kernels
check-kernels: $(addprefix check-kernel-,$(debian_port_compilers))
check-kernel-%: plugins/%/isaopt.so isaopt$(EXEEXT)
	@$(srcdir)/testsuite/kernel/check-kernel $(filter $*:%,$(TARGET_COMPILERS))
