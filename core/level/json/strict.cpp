#include "core/level/json/strict.hpp"

#include <algorithm>

namespace waydown {
namespace {

class Blanker {
 public:
  explicit Blanker(std::string_view text) : text_(text) {}

  StrictJson run() && {
    std::size_t comma = none;  // that follows a value, with nothing after it yet
    char previous = ',';
    std::string closers;
    for (std::size_t at = 0; at < text_.size();) {
      const char c = text_[at];
      if (c == ' ' || c == '\n' || c == '\r' || c == '\t') {
        ++at;
      } else if (const std::size_t end = c == '/' ? comment_end(at) : none; end != none) {
        result_.had_comments = true;
        blank(at, end);
        at = end;
      } else if (c == '/') {
        break;  // The parser stops here too.
      } else {
        if (c == '[' || c == '{') closers += c == '[' ? ']' : '}';
        if (closers.ends_with(c)) {
          closers.pop_back();
          if (comma != none) blank(comma, comma + 1);
        }
        comma = c == ',' && std::string_view("[{,:").find(previous) == none ? at : none;
        previous = c;
        at = c == '"' ? pass_string(at) : is_digit(c) ? pass_number(at) : at + 1;
      }
    }
    return std::move(result_);
  }

 private:
  static constexpr std::size_t none = std::string_view::npos;
  static bool is_digit(char c) { return c >= '0' && c <= '9'; }

  std::string& copy() { return result_.text ? *result_.text : result_.text.emplace(text_); }
  void blank(std::size_t begin, std::size_t end) { std::fill_n(&copy()[begin], end - begin, ' '); }

  std::size_t comment_end(std::size_t at) const {
    const std::string_view mark = text_.substr(at, 2);
    if (mark == "//") return std::min(text_.find_first_of("\r\n", at), text_.size());
    const std::size_t close = mark == "/*" ? text_.find("*/", at + 2) : none;
    return close == none ? none : close + 2;
  }

  std::size_t pass_string(std::size_t at) {
    const std::size_t begin = at;
    std::size_t bytes = 0;
    for (++at; at < text_.size() && text_[at] != '"' && text_[at] != '\n'; ++at, ++bytes) {
      if (text_[at] == '\t') blank(at, at + 1);
      if (text_[at] == '\\') at += text_.substr(at, 2) == "\\u" ? 5 : 1;
    }
    if (bytes > result_.longest_string_bytes) {
      result_.longest_string_at = begin;
      result_.longest_string_bytes = bytes;
    }
    return at + 1;
  }

  std::size_t pass_number(std::size_t begin) {
    constexpr std::size_t safe_length = 300;
    std::size_t end = begin;
    bool exponent = false;
    for (; end < text_.size(); ++end) {
      const char c = text_[end];
      exponent |= c == 'e' || c == 'E';
      if (!is_digit(c) && c != '.' && c != 'e' && c != 'E' && c != '+' && c != '-') break;
    }
    if (!exponent && end - begin < safe_length) return end;
    // Two digits of each run keep the number as well-formed as it was.
    std::size_t kept = begin;
    for (std::size_t at = begin, run = 0; at < end; ++at) {
      run = is_digit(text_[at]) ? run + 1 : 0;
      if (run <= 2) copy()[kept++] = text_[at];
    }
    blank(kept, end);
    return end;
  }

  std::string_view text_;
  StrictJson result_;
};

}  // namespace

StrictJson strict_json(std::string_view text) { return Blanker(text).run(); }

}  // namespace waydown
