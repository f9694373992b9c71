#pragma once

#include <string>
#include <string_view>
#include <vector>

// From libcrypto, or on Windows from the system.
namespace waydown::teaching {

std::string to_base64(std::string_view bytes);
/// Empty if the digits are not base64. Padding may come back as zero bytes.
std::vector<unsigned char> from_base64(std::string_view digits);

}  // namespace waydown::teaching
