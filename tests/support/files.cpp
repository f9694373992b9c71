#include "tests/support/files.hpp"

#include <fstream>
#include <random>
#include <stdexcept>

#include "core/base/files.hpp"

namespace waydown::test {

std::filesystem::path source_path(std::string_view relative) {
  return to_path(WAYDOWN_SOURCE_DIR) / to_path(relative);
}

std::string contents(const std::filesystem::path& file) {
  auto bytes = read_file(file);
  if (!bytes) throw std::runtime_error(describe(bytes.error()));
  return std::move(*bytes);
}

std::ptrdiff_t entries_in(const std::filesystem::path& folder) {
  return std::distance(std::filesystem::directory_iterator(folder), {});
}

TempFolder::TempFolder() {
  std::random_device random;
  do {
    path_ = std::filesystem::temp_directory_path() / ("waydown-test-" + std::to_string(random()));
  } while (!std::filesystem::create_directory(path_));
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempFolder::operator/(std::string_view name) const { return path_ / to_path(name); }

std::filesystem::path TempFolder::write(std::string_view name, std::string_view bytes) const {
  auto file = *this / name;
  std::filesystem::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

}  // namespace waydown::test
