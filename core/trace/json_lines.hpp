#pragma once

#include <simdjson.h>

#include <cstddef>
#include <cstring>
#include <new>
#include <optional>
#include <string>
#include <string_view>

#include "core/trace/reader.hpp"

namespace waydown::trace {

/// Parses one line at a time. Starting simdjson costs nearly as much as a short line does, so it can be shown
/// the coming lines, which it then scans as one batch.
class JsonLines {
 public:
  JsonLines() {
    for (simdjson::dom::parser* parser : {&line_parser_, &batch_parser_}) {
      if (parser->allocate(batch_bytes, max_line_nesting + 1) != simdjson::SUCCESS) throw std::bad_alloc();
    }
  }

  /// Takes some whole lines from the start of `text`, and gives their size. It changes no result of parse().
  std::size_t look_ahead(std::string_view text) {
    text = text.substr(0, text.substr(0, batch_bytes).rfind('\n') + 1);
    next_.reset();
    next_is_used_ = false;
    if (text.empty()) return 0;
    if (batch_parser_.parse_many(padded(text, batch_), text.size(), batch_bytes).get(stream_) ==
        simdjson::SUCCESS)
      next_ = stream_.begin();
    return text.size();
  }

  /// `root` is good until the next call.
  simdjson::error_code parse(std::string_view line, simdjson::dom::element& root) {
    if (next_is_used_) ++*next_;
    // A batch knows nothing of line ends, so its next object counts only if it is this very line.
    next_is_used_ = next_ && *next_ != stream_.end() && (**next_).get(root) == simdjson::SUCCESS &&
                    root.is_object() && next_->source() == line.substr(0, line.size() - line.ends_with('\r'));
    if (next_is_used_) return simdjson::SUCCESS;
    return line_parser_.parse(padded(line, line_), line.size(), false).get(root);
  }

 private:
  static constexpr std::size_t batch_bytes = std::size_t{16} << 10;

  static const char* padded(std::string_view text, std::string& buffer) {
    if (buffer.size() < text.size() + simdjson::SIMDJSON_PADDING)
      buffer.resize(text.size() + simdjson::SIMDJSON_PADDING);
    std::memcpy(buffer.data(), text.data(), text.size());
    return buffer.data();
  }

  simdjson::dom::parser line_parser_, batch_parser_;
  std::string line_, batch_;
  simdjson::dom::document_stream stream_;
  std::optional<simdjson::dom::document_stream::iterator> next_;
  bool next_is_used_ = false;
};

}  // namespace waydown::trace
