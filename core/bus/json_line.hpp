#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "waydown/payload.hpp"
#include "waydown/recorder.hpp"

namespace waydown::detail {

/// Appends a JSON string. Bytes that are not UTF-8 become U+FFFD, so that one odd name cannot spoil a trace.
void append_json(std::string& out, std::string_view text);
/// Appends a JSON value. JSON has no infinity or NaN: they become null.
void append_json(std::string& out, const Value& value);

/// `file:line`, without the parts that are missing.
std::string site_text(const Site& site);

/// Appends the start of a record, then its fields. All but `always` leave out what is empty, zero or false.
class JsonLine {
 public:
  JsonLine(std::string& out, std::string_view type);

  JsonLine& always(std::string_view key, const Value& value);
  JsonLine& text(std::string_view key, std::string_view text) {
    return text.empty() ? *this : always(key, text);
  }
  JsonLine& id(std::string_view key, TraceId id) { return id ? always(key, id) : *this; }
  JsonLine& flag(std::string_view key, bool flag) { return flag ? always(key, true) : *this; }
  JsonLine& at(const std::optional<Spot>& spot);

 private:
  std::string& out_;
};

}  // namespace waydown::detail
