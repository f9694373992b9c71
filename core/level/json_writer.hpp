#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/level/level.hpp"

namespace waydown {

/// append_json_string(), with a short cut for the text that needs no escapes.
void write_json_text(std::string& out, std::string_view text);

/// Appends one JSON object in the canonical form that all of Waydown's files share.
class JsonWriter {
 public:
  enum class Layout {
    line,  ///< {"a": 1, "b": [2, 3]}
    file,  ///< a line for each field and for each item of a list, and a line break at the end
  };

  explicit JsonWriter(std::string& out, Layout layout = Layout::line) : out_(out), layout_(layout) {
    out_ += '{';
  }

  void text(std::string_view name, std::string_view value);
  /// Leaves the field out when it is empty.
  void optional_text(std::string_view name, std::string_view value);
  void number(std::string_view name, long long value);
  void flag(std::string_view name, bool value) { json(name, value ? "true" : "false"); }
  void json(std::string_view name, std::string_view json) { key(name) += json; }
  /// Writes the kept fields, but for any that is now `known`: that would be a duplicate key.
  void unknown(const UnknownFields& fields, std::span<const std::string_view> known);

  /// An array; `write(out, item)` appends each item.
  template <class Items, class Write>
  void list(std::string_view name, const Items& items, Write write) {
    begin_list(name);
    for (const auto& each : items) write(item(), each);
    end_list();
  }
  /// The same, for items that come one at a time. The caller appends each to item().
  void begin_list(std::string_view name);
  std::string& item();
  void end_list() { out_ += layout_ == Layout::file && !first_item_ ? "\n  ]" : "]"; }

  /// Begins a field, whose value the caller appends.
  std::string& key(std::string_view name);
  void close() { out_ += layout_ == Layout::file ? "\n}\n" : "}"; }

 private:
  void separate(bool& first, std::string_view new_line);

  std::string& out_;
  Layout layout_;
  bool first_ = true;
  bool first_item_ = true;
};

}  // namespace waydown
