Name: pixel
Version: 1
Release: 1
Summary: A library for isaopt's tests
License: GPL-3.0-or-later
%description
%build
%set_build_flags
make -f plain.mk
