#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/files.hpp"
#include "core/base/result.hpp"
#include "core/level/level.hpp"

// The one way to read a JSON file that a person may have edited. It accepts any Unicode encoding, comments
// and trailing commas, and refuses duplicate keys. nlohmann_json parses it, and a value is a place in the
// text.
//
//   const Result<> read = source.read([&](JsonValue root) {
//     root.check_format("waydown-replay", 1);
//     moves = root.at("moves").string();
//     if (const auto count = root.find("count")) total = count->integer(0, 99);
//   });
namespace waydown {

class JsonSource;
struct JsonField;
template <class Item>
class JsonRange;

/// A value in a JsonSource, which must stay where it is. Use it only inside JsonSource::read(): asking for
/// what the value is not ends the reading with an error that names file, line and JSON path.
class JsonValue {
 public:
  enum class Kind { null, boolean, number, string, array, object };

  JsonValue(const JsonSource* source, std::size_t node) : source_(source), node_(node) {}

  Kind kind() const;
  bool is_null() const { return kind() == Kind::null; }
  bool is_string() const { return kind() == Kind::string; }
  bool is_array() const { return kind() == Kind::array; }
  bool is_object() const { return kind() == Kind::object; }

  /// A number counts as its digits.
  std::string string() const;
  /// true or false; also "true", "Yes", 1 and their opposites.
  bool boolean() const;
  /// 3, 3.0 or "3".
  int integer(int least = std::numeric_limits<int>::min(), int most = std::numeric_limits<int>::max()) const;
  double number() const;
  /// Which of `names` it is, in any case. Otherwise the error lists them, with "did you mean".
  std::size_t choice(std::span<const std::string_view> names) const;

  JsonRange<JsonValue> items() const;
  /// An object's fields in file order, null ones included.
  JsonRange<JsonField> fields() const;
  /// None when the field is left out or null.
  std::optional<JsonValue> find(std::string_view name) const;
  /// A field that must be there.
  JsonValue at(std::string_view name) const;

  /// Strict JSON on one line, as in {"a": [1, 2]}. Field order and numbers stay as they were written.
  std::string json() const;

  /// Requires `format`, and a `version` no newer than `newest`. A newer one is an error of kind "version".
  void check_format(std::string_view format, int newest) const;
  /// The fields that are not `known`, for keeping. Each adds a warning with "did you mean".
  UnknownFields unknown_fields(std::span<const std::string_view> known, std::vector<Error>& warnings) const;

  /// The line on which it begins, from 1.
  int line() const;
  /// An error or warning about this value.
  Error error(std::string cause, std::string kind = "format") const;
  /// Ends the reading with error().
  [[noreturn]] void refuse(std::string cause, std::string kind = "format") const;

 private:
  std::string_view text() const;
  [[noreturn]] void expected(std::string_view what) const;

  const JsonSource* source_;
  std::size_t node_;
};

struct JsonField {
  std::string name;
  JsonValue value;
};

/// Text that is known to be well-formed.
class JsonSource {
 public:
  /// `file` is the name for errors. `max_bytes` must be under 2 GiB; one text may take a quarter of it.
  static Result<JsonSource> parse(std::string bytes, std::string file = {},
                                  std::size_t max_bytes = max_file_bytes);
  static Result<JsonSource> load(const Path& file, std::size_t max_bytes = max_file_bytes);

  /// Calls `reader` with the top value, and returns the error that ended it, if any.
  Result<> read(const std::function<void(JsonValue root)>& reader) const;

  std::size_t size() const { return text_.size(); }
  const std::string& file() const { return file_; }
  bool had_comments() const { return had_comments_; }
  /// Whether the file held these very bytes.
  bool is_exactly(std::string_view bytes) const { return !recoded_ && text_ == bytes; }
  /// The top value's `format` in lower case, which gives a file's kind. Empty when it has none.
  std::string format() const;

 private:
  friend class JsonValue;
  friend class JsonIndexer;
  template <class Item>
  friend class JsonRange;

  JsonSource() = default;
  char first_byte(std::size_t node) const { return text_[places_[node]]; }
  /// The node that follows a value and all that it holds.
  std::size_t after(std::size_t node) const {
    const char first = first_byte(node);
    return first == '[' || first == '{' ? places_[node + 1] : node + (first == '"' ? 2 : 1);
  }
  /// As it was written. Not for an array or object.
  std::string_view text_at(std::size_t node) const;
  std::string string_at(std::size_t node) const;
  std::string path_to(std::size_t node) const;
  void find_lines();
  int line_at(std::size_t offset) const;
  Error error_at(std::size_t offset, std::string cause, std::string kind) const;

  std::string text_;
  std::string file_;
  /// The offset of each key and value, in file order; a node is an index here. A string's offset is followed
  /// by its end, and an array's or object's by the node after it.
  std::vector<std::uint32_t> places_;
  std::vector<std::uint32_t> line_starts_ = {0};
  bool had_comments_ = false;
  bool recoded_ = false;
};

/// The items of an array or the fields of an object, for one range-based loop.
template <class Item>
class JsonRange {
 public:
  struct End {};

  JsonRange(const JsonSource* source, std::size_t node)
      : source_(source), at_(node + 2), end_(source->after(node)) {}
  JsonRange begin() const { return *this; }
  End end() const { return {}; }
  bool operator==(End) const { return at_ == end_; }
  void operator++() { at_ = source_->after(value()); }
  Item operator*() const {
    if constexpr (std::is_same_v<Item, JsonField>) {
      return {source_->string_at(at_), {source_, value()}};
    } else {
      return {source_, value()};
    }
  }

 private:
  std::size_t value() const { return std::is_same_v<Item, JsonField> ? at_ + 2 : at_; }

  const JsonSource* source_;
  std::size_t at_;
  std::size_t end_;
};

/// Any JSON text in the form of JsonValue::json(), or why it is not JSON.
Result<std::string> canonical_json(std::string_view text);

/// "unknown field 'colour'; did you mean 'color'?"
std::string unknown_field_message(std::string_view name, std::span<const std::string_view> known);

}  // namespace waydown
