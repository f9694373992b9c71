#include "core/bus/open_file.hpp"

namespace waydown::detail {

std::FILE* open_for_writing(const std::string& path) { return std::fopen(path.c_str(), "wb"); }

}  // namespace waydown::detail
