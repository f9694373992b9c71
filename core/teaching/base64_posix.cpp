#include <openssl/evp.h>

#include <algorithm>

#include "core/teaching/base64.hpp"

namespace waydown::teaching {

std::string to_base64(std::string_view bytes) {
  std::string digits((bytes.size() + 2) / 3 * 4 + 1, '\0');
  digits.resize(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(digits.data()),
                                reinterpret_cast<const unsigned char*>(bytes.data()),
                                static_cast<int>(bytes.size())));
  return digits;
}

std::vector<unsigned char> from_base64(std::string_view digits) {
  std::vector<unsigned char> bytes(digits.size());
  bytes.resize(
      std::max(0, EVP_DecodeBlock(bytes.data(), reinterpret_cast<const unsigned char*>(digits.data()),
                                  static_cast<int>(digits.size()))));
  return bytes;
}

}  // namespace waydown::teaching
