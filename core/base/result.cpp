#include "core/base/result.hpp"

namespace waydown {

std::string describe(const Error& error) {
  std::string text = error.file;
  if (error.line > 0) {
    text += (text.empty() ? "line " : ":") + std::to_string(error.line);
    if (error.column > 0) text += ":" + std::to_string(error.column);
  }
  if (!text.empty()) text += ": ";
  if (!error.json_path.empty()) text += error.json_path + ": ";
  return text + error.cause;
}

}  // namespace waydown
