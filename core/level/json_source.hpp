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
// and trailing commas, refuses duplicate keys, and builds no tree: a value is a place in the text.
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

  JsonValue(const JsonSource* source, std::size_t offset) : source_(source), offset_(offset) {}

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

  /// An error or warning about this value.
  Error error(std::string cause, std::string kind = "format") const;
  /// Ends the reading with error().
  [[noreturn]] void refuse(std::string cause, std::string kind = "format") const;

 private:
  std::string_view text() const;
  [[noreturn]] void expected(std::string_view what) const;

  const JsonSource* source_;
  std::size_t offset_;
};

struct JsonField {
  std::string name;
  JsonValue value;
};

/// Text that is known to be well-formed.
class JsonSource {
 public:
  /// `file` is the name for errors.
  static Result<JsonSource> parse(std::string bytes, std::string file = {});
  static Result<JsonSource> load(const Path& file);

  /// Calls `reader` with the top value, and returns the error that ended it, if any.
  Result<> read(const std::function<void(JsonValue root)>& reader) const;

  std::size_t size() const { return text_.size(); }
  bool had_comments() const { return had_comments_; }
  /// Whether the file held these very bytes.
  bool is_exactly(std::string_view bytes) const { return !recoded_ && text_ == bytes; }
  /// The top value's `format` in lower case, which gives a file's kind. Empty when it has none.
  std::string format() const;

 private:
  friend class JsonValue;
  friend class JsonChecker;
  template <class Item>
  friend class JsonRange;

  /// Where a long value ends, so that stepping over it costs little.
  struct Extent {
    std::uint32_t begin;
    std::uint32_t end;
  };

  JsonSource() = default;
  /// Steps over white space and comments.
  std::size_t skip_space(std::size_t at) const {
    while (text_[at] == ' ') ++at;
    return text_[at] > ' ' && text_[at] != '/' ? at : skip_lines(at);
  }
  std::size_t skip_lines(std::size_t at) const;
  std::size_t end_of(std::size_t value) const;
  /// From a value to the item, key or closing bracket after it.
  std::size_t after(std::size_t value) const;
  /// From a key to its value.
  std::size_t value_of(std::size_t key) const;
  std::string string_at(std::size_t quote) const;
  std::string path_to(std::size_t offset) const;
  Error error_at(std::size_t offset, std::string cause, std::string kind) const;

  std::string text_;
  std::string file_;
  std::vector<Extent> extents_;
  bool had_comments_ = false;
  bool recoded_ = false;
};

/// The items of an array or the fields of an object, for one range-based loop.
template <class Item>
class JsonRange {
 public:
  struct End {};

  JsonRange(const JsonSource* source, std::size_t bracket) : source_(source) {
    move_to(source->skip_space(bracket + 1));
  }
  JsonRange begin() const { return *this; }
  End end() const { return {}; }
  bool operator==(End) const { return source_->text_[at_] == ']' || source_->text_[at_] == '}'; }
  void operator++() { move_to(source_->after(value_)); }
  Item operator*() const {
    if constexpr (std::is_same_v<Item, JsonField>) {
      return {source_->string_at(at_), {source_, value_}};
    } else {
      return {source_, value_};
    }
  }

 private:
  void move_to(std::size_t at) {
    at_ = at;
    value_ = std::is_same_v<Item, JsonField> && *this != End() ? source_->value_of(at) : at;
  }

  const JsonSource* source_;
  std::size_t at_ = 0;
  std::size_t value_ = 0;
};

/// Any JSON text in the form of JsonValue::json(), or why it is not JSON.
Result<std::string> canonical_json(std::string_view text);

/// "unknown field 'colour'; did you mean 'color'?"
std::string unknown_field_message(std::string_view name, std::span<const std::string_view> known);

}  // namespace waydown
