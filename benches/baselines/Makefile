# Builds the baselines into OUT. It needs C and C++ compilers, pkg-config and nauty (on Debian, libnauty2-dev).
OUT ?= ../../target/baselines
FLAGS = -O3 -march=native

all: $(OUT)/blocks $(OUT)/nauty_sim

$(OUT)/blocks: blocks.cpp Makefile
	mkdir -p $(OUT)
	$(CXX) $(FLAGS) -std=c++17 -o $@ $<

# Variant W1 of nauty, for graphs whose rows fit in one 32-bit word, linked statically.
$(OUT)/nauty_sim: nauty_sim.c Makefile
	mkdir -p $(OUT)
	$(CC) $(FLAGS) -DWORDSIZE=32 -DMAXN=WORDSIZE $$(pkg-config --cflags nauty) -o $@ $< -l:libnautyW1.a
