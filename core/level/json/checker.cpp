// The one pass that proves a text well-formed, so that the code which walks it afterwards needs no checks.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "core/level/json_source.hpp"
#include "core/level/limits.hpp"

namespace waydown {

class JsonChecker {
 public:
  explicit JsonChecker(JsonSource& source) : source_(source), text_(source.text_) {}

  /// Throws an Error.
  void check() {
    space();
    if (at_end()) refuse("the file is empty");
    value(0);
    space();
    if (!at_end()) unexpected("the end of the file");
    std::ranges::sort(source_.extents_, {}, &JsonSource::Extent::begin);
  }

 private:
  struct Key {
    std::size_t hash;
    std::size_t offset;
    auto operator<=>(const Key&) const = default;
  };

  bool at_end() const { return at_ >= text_.size(); }
  char peek() const { return text_[at_]; }  // a std::string ends in a zero
  bool take(char c) {
    if (peek() != c) return false;
    ++at_;
    return true;
  }
  bool take(std::string_view word) {
    if (!rest().starts_with(word)) return false;
    at_ += word.size();
    return true;
  }
  std::string_view rest() const { return std::string_view(text_).substr(at_); }

  [[noreturn]] void refuse(std::string cause, std::string kind = "syntax") const {
    throw source_.error_at(at_, std::move(cause), std::move(kind));
  }

  [[noreturn]] void unexpected(std::string_view wanted) const {
    if (at_end()) refuse(fmt::format("the file ends where {} should be; is it cut short?", wanted));
    if (rest().starts_with("<<<<<<<")) refuse("this is the mark of an unresolved merge conflict");
    std::string_view after = rest();
    const char32_t c = take_character(after);
    if (c == '\'' || c == U'“' || c == U'”' || c == U'‘') refuse("text needs straight double quotes: \"");
    if (c == '#') refuse("a comment starts with //, not #");
    if (c < ' ' || c > '~') {
      refuse(fmt::format("expected {}, found the character U+{:04X}", wanted, static_cast<unsigned>(c)));
    }
    const std::size_t length = std::clamp<std::size_t>(rest().find_first_of(" \t\r\n,:]}"), 1, 24);
    refuse(fmt::format("expected {}, found '{}'", wanted, rest().substr(0, length)));
  }

  void space() {
    const char* c = &text_[at_];
    while (*c == ' ' || *c == '\n' || *c == '\r' || *c == '\t') ++c;
    at_ = static_cast<std::size_t>(c - text_.data());
    if (peek() != '/') return;
    const std::size_t before = at_;
    at_ = source_.skip_space(at_);
    source_.had_comments_ |= at_ != before;
    if (rest().starts_with("/*")) refuse("this comment is never closed");
  }

  void value(std::size_t depth) {
    const std::size_t begin = at_;
    const std::size_t noted_before = noted_bytes_;
    if (peek() == '"') {
      string();
    } else if (peek() == '[' || peek() == '{') {
      if (depth >= limits::max_nesting) {
        refuse(fmt::format("nesting is deeper than the limit of {}", limits::max_nesting), "limit");
      }
      peek() == '[' ? array(depth + 1) : object(depth + 1);
    } else if (peek() == '-' || is_digit()) {
      number();
    } else if (!take("true") && !take("false") && !take("null")) {
      unexpected("a value");
    }
    // Bytes are counted for one extent only, so that the list stays far smaller than the text.
    constexpr std::size_t worth_noting = 256;
    if (at_ - begin - (noted_bytes_ - noted_before) >= worth_noting) {
      source_.extents_.push_back({static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(at_)});
      noted_bytes_ = noted_before + at_ - begin;
    }
  }

  void array(std::size_t depth) {
    ++at_;
    for (space(); !take(']'); space()) {
      value(depth);
      space();
      if (peek() != ']' && !take(',')) unexpected("',' or ']'");
    }
  }

  void object(std::size_t depth) {
    const std::size_t first = keys_.size();
    ++at_;
    for (space(); !take('}'); space()) {
      key();
      if (keys_.size() - first > limits::max_fields) {
        refuse("more fields than the limit of " + with_commas(limits::max_fields), "limit");
      }
      space();
      if (!take(':')) unexpected("':'");
      space();
      value(depth);
      space();
      if (peek() != '}' && !take(',')) unexpected("',' or '}'");
    }
    refuse_duplicates(std::span(keys_).subspan(first));
    keys_.resize(first);
  }

  void key() {
    if (peek() != '"') unexpected("a field's name in double quotes");
    const std::size_t begin = at_;
    const std::hash<std::string_view> hash;
    const bool escaped = string();
    const std::string_view raw = std::string_view(text_).substr(begin + 1, at_ - begin - 2);
    keys_.push_back({escaped ? hash(source_.string_at(begin)) : hash(raw), begin});
  }

  void refuse_duplicates(std::span<Key> keys) {
    std::ranges::sort(keys);
    for (std::size_t i = 1; i < keys.size(); ++i) {
      for (std::size_t j = i; j-- > 0 && keys[j].hash == keys[i].hash;) {
        const std::string name = source_.string_at(keys[i].offset);
        if (name != source_.string_at(keys[j].offset)) continue;
        at_ = keys[i].offset;
        refuse(fmt::format("duplicate key '{}', first given on line {}; keep one of the two", name,
                           source_.error_at(keys[j].offset, "", "").line));
      }
    }
  }

  /// Returns whether it has escapes.
  bool string() {
    const std::size_t begin = at_++;
    bool escaped = false;
    for (;;) {
      const char* c = &text_[at_];
      while (static_cast<signed char>(*c) >= ' ' && *c != '"' && *c != '\\') ++c;
      at_ = static_cast<std::size_t>(c - text_.data());
      if (at_ - begin > limits::max_string_bytes) {
        at_ = begin;
        refuse(fmt::format("a text is longer than the limit of {} MiB", limits::max_string_bytes >> 20),
               "limit");
      }
      if (take('"')) return escaped;
      escaped |= peek() == '\\';
      peek() == '\\' ? escape() : unusual_character();
    }
  }

  void unusual_character() {
    if (at_end()) unexpected("a closing quote");
    if (peek() == '\n' || peek() == '\r') refuse("the closing quote is missing; write a line break as \\n");
    std::string_view after = rest();
    const char32_t c = take_character(after);
    if (c < ' ' && c != '\t') unexpected("text");
    if (c == 0xFFFD && rest().size() - after.size() == 1) {
      refuse("this character is not valid UTF-8 or UTF-16; save the file as UTF-8");
    }
    at_ = text_.size() - after.size();
  }

  void escape() {
    if (std::string_view("\"\\/bfnrt").find(text_[at_ + 1]) != std::string_view::npos) {
      at_ += 2;
      return;
    }
    const char32_t unit = escaped_unit();
    const bool paired = is_high_surrogate(unit) && peek() == '\\' && is_low_surrogate(escaped_unit());
    if (!paired && (is_high_surrogate(unit) || is_low_surrogate(unit))) {
      refuse("this \\u escape is only half of a character");
    }
  }

  char32_t escaped_unit() {
    const std::string_view escape = rest().substr(0, 6);
    unsigned unit = 0;
    if (escape.size() < 6 || escape[1] != 'u' ||
        std::from_chars(escape.data() + 2, escape.data() + 6, unit, 16).ptr != escape.data() + 6) {
      refuse("unknown escape; write a backslash as \\\\, or use / in a path");
    }
    at_ += 6;
    return unit;
  }

  bool is_digit() const { return peek() >= '0' && peek() <= '9'; }

  void digits() {
    if (!is_digit()) unexpected("a digit");
    while (is_digit()) ++at_;
  }

  void number() {
    take('-');
    if (!take('0')) digits();
    if (is_digit()) refuse("a number may not start with 0");
    if (take('.')) digits();
    if (take('e') || take('E')) {
      if (!take('+')) take('-');
      digits();
    }
  }

  JsonSource& source_;
  const std::string& text_;
  std::size_t at_ = 0;
  std::size_t noted_bytes_ = 0;
  std::vector<Key> keys_;  ///< of every object that is open
};

Result<JsonSource> JsonSource::parse(std::string bytes, std::string file) {
  JsonSource source;
  source.file_ = std::move(file);
  try {
    if (bytes.size() > max_file_bytes) {
      throw source.error_at(
          0, fmt::format("the text is larger than the limit of {} MiB", max_file_bytes >> 20), "limit");
    }
    const std::string head = bytes.substr(0, 4);
    source.text_ = decode_text(std::move(bytes));
    source.recoded_ = !source.text_.starts_with(head);
    JsonChecker(source).check();
  } catch (Error& error) {
    return fail(std::move(error));
  }
  return source;
}

}  // namespace waydown
