#include <windows.h>

#include "core/teaching/base64.hpp"

namespace waydown::teaching {

std::string to_base64(std::string_view bytes) {
  std::string digits((bytes.size() + 2) / 3 * 4 + 1, '\0');
  auto size = static_cast<DWORD>(digits.size());
  const bool done =
      ::CryptBinaryToStringA(reinterpret_cast<const BYTE*>(bytes.data()), static_cast<DWORD>(bytes.size()),
                             CRYPT_STRING_BASE64 | CRYPT_STRING_NOCRLF, digits.data(), &size);
  digits.resize(done ? size : 0);
  return digits;
}

std::vector<unsigned char> from_base64(std::string_view digits) {
  std::vector<unsigned char> bytes(digits.size());
  auto size = static_cast<DWORD>(digits.size());
  // To this call a length of 0 means "up to the next zero byte".
  const bool done = size > 0 && ::CryptStringToBinaryA(digits.data(), size, CRYPT_STRING_BASE64, bytes.data(),
                                                       &size, nullptr, nullptr);
  bytes.resize(done ? size : 0);
  return bytes;
}

}  // namespace waydown::teaching
