#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace waydown::test {

/// A path inside the checkout, such as "tests/data/levels/cases.jsonl".
std::filesystem::path source_path(std::string_view relative);

/// The whole file. Throws when it cannot be read.
std::string contents(const std::filesystem::path& file);
std::ptrdiff_t entries_in(const std::filesystem::path& folder);

/// A fresh folder, removed with all that it holds.
class TempFolder {
 public:
  TempFolder();
  ~TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const;
  /// Writes a file, and the folders above it, and returns its path.
  std::filesystem::path write(std::string_view name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

}  // namespace waydown::test
