EXTRA_DIST += $(descriptions) machine-descs/regenerate

# Users start their own descriptions from copies of these.
descriptionsdir = $(pkgdatadir)
descriptions_DATA = $(descriptions)

PHONY_TARGETS += regen-descs
regen-descs: isaopt$(EXEEXT)
	$(srcdir)/machine-descs/regenerate ./isaopt$(EXEEXT) "$${ISAOPT_CACHE:-cache}/llvm-records"
