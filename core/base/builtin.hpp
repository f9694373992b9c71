#pragma once

#include <span>
#include <string_view>

namespace waydown {

/// A file of assets/, levels/ or core/probes/ that is compiled into the program.
struct BuiltinFile {
  std::string_view name;  ///< its path in the checkout, such as "levels/learning.campaign.json"
  std::string_view bytes;
};

/// read_file() reads these too, as "builtin:" followed by the name.
std::span<const BuiltinFile> builtin_files();

}  // namespace waydown
