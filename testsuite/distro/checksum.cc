// Narrow values and masks among templates, virtual calls and an exception.
#include <cstdint>
#include <cstdio>

namespace {

struct digest {
  virtual ~digest() = default;
  virtual long of(const unsigned char *bytes, long count) const = 0;
};

template <typename Word> struct parity final : digest {
  __attribute__((noipa)) long of(const unsigned char *bytes, long count) const override {
    if (count == 0)
      throw count;
    int sum = 0;
    do
      sum ^= static_cast<Word>(*bytes++ << 3);
    while (--count);
    return sum;
  }
};

__attribute__((noipa)) std::uint32_t swap_fields(std::uint32_t word) {
  return (word & 0xff0000ffU) | (word >> 8 & 0xff00U) | (word << 8 & 0xff0000U);
}

void print(const digest &method, long count) {
  static const unsigned char bytes[] = {255, 128, 7, 0, 91};
  try {
    std::printf("%x\n", swap_fields(method.of(bytes, count)));
  } catch (long refused) {
    std::printf("refused %ld\n", refused);
  }
}

} // namespace

int main() {
  for (long count = 0; count <= 5; count++) {
    print(parity<std::uint8_t>(), count);
    print(parity<std::uint16_t>(), count);
  }
}
