all: libc-pixel.so libcxx-pixel.so
libc-pixel.so:
	$(CC) $(CPPFLAGS) $(CFLAGS) -fPIC -c pixel.c
	$(CC) $(LDFLAGS) -shared pixel.o -o $@
libcxx-pixel.so:
	$(CXX) $(CPPFLAGS) $(CXXFLAGS) -fPIC -c pixel-cxx.cc
	$(CXX) $(LDFLAGS) -shared pixel-cxx.o -o $@
