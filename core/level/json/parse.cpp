// nlohmann_json parses the text. This file notes where each value lies, and words the errors for people.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "core/level/json/strict.hpp"
#include "core/level/json_source.hpp"
#include "core/level/limits.hpp"

namespace waydown {
namespace {

/// Feeds the parser, and leaves word of how far it has read.
struct ReportingIterator {
  // NOLINTBEGIN(readability-identifier-naming)
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;
  // NOLINTEND(readability-identifier-naming)

  char operator*() const { return *at; }
  ReportingIterator& operator++() {
    *reached = ++at;
    return *this;
  }
  bool operator==(const ReportingIterator&) const = default;

  const char* at;
  const char** reached;
};

}  // namespace

/// The handler for nlohmann's SAX interface. It throws an Error to stop.
class JsonIndexer {
 public:
  JsonIndexer(JsonSource& source, const StrictJson& strict, std::size_t max_bytes)
      : source_(source),
        text_(strict.text ? *strict.text : source.text_),
        longest_text_(std::max(limits::max_string_bytes, max_bytes / 4)) {
    check_length(strict.longest_string_at, strict.longest_string_bytes);
  }

  void run() {
    if (skip_space(0) == text_.size()) refuse(text_.size(), "the file is empty");
    // nlohmann would pass over a second byte order mark, and takes a zero byte for the end.
    if (text_.starts_with('\xEF')) unexpected(0, "a value");
    // With the string's closing zero, every number has a byte after it for the parser to look at.
    nlohmann::json::sax_parse(ReportingIterator{text_.data(), &reached_},
                              ReportingIterator{text_.data() + text_.size() + 1, &reached_}, this);
    if (skip_space(end_) != text_.size()) unexpected(skip_space(end_), "the end of the file");
  }

  bool null() { return note(read()); }
  bool boolean(bool) { return note(read()); }
  bool number_integer(std::int64_t) { return note(read() - 1); }
  bool number_unsigned(std::uint64_t) { return note(read() - 1); }
  bool number_float(double, const std::string&) { return note(read() - 1); }
  static bool binary(const nlohmann::json::binary_t&) { return false; }

  bool string(const std::string& text) {
    note(read());
    check_length(places_.back(), text.size());
    places_.push_back(static_cast<std::uint32_t>(end_));
    return true;
  }

  bool key(const std::string& name) {
    keys_.push_back({std::hash<std::string>()(name), places_.size()});
    string(name);
    last_ = Last::key;
    if (keys_.size() - open_.back().first_key > limits::max_fields) {
      refuse(end_, "more fields than the limit of " + with_commas(limits::max_fields), "limit");
    }
    return true;
  }

  bool start_array(std::size_t) {
    open_.push_back({places_.size(), keys_.size()});
    note(read());
    if (open_.size() > limits::max_nesting) {
      refuse(places_.back(), fmt::format("nesting is deeper than the limit of {}", limits::max_nesting),
             "limit");
    }
    places_.push_back(0);
    last_ = Last::opening;
    return true;
  }
  bool start_object(std::size_t size) { return start_array(size); }

  bool end_array() {
    places_[open_.back().node + 1] = static_cast<std::uint32_t>(places_.size());
    open_.pop_back();
    end_ = read();
    last_ = Last::value;
    return true;
  }

  bool end_object() {
    refuse_duplicates(std::span(keys_).subspan(open_.back().first_key));
    keys_.resize(open_.back().first_key);
    return end_array();
  }

  bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception& error) const {
    std::size_t at = skip_space(end_);
    const bool in_object = !open_.empty() && text_[places_[open_.back().node]] == '{';
    if (last_ != Last::opening) {
      if (at == end_ && is_digit(at) && text_[at - 1] == '0') refuse(at, "a number may not start with 0");
      if (open_.empty()) unexpected(at, "the end of the file");
      if (last_ == Last::key && text_[at] != ':') unexpected(at, "':'");
      if (last_ == Last::value && text_[at] != ',') unexpected(at, in_object ? "',' or '}'" : "',' or ']'");
      at = skip_space(at + 1);
    }
    if (text_[at] == '"') refuse_string(error.what());
    if (in_object && last_ != Last::key) unexpected(at, "a field's name in double quotes");
    if (text_[at] == '-' || is_digit(at)) unexpected(read() - 1, "a digit");
    unexpected(at, "a value");
  }

 private:
  enum class Last { opening, key, value };
  struct Open {
    std::size_t node;
    std::size_t first_key;
  };
  struct Key {
    std::size_t hash;
    std::size_t node;
    auto operator<=>(const Key&) const = default;
  };

  std::size_t read() const { return static_cast<std::size_t>(reached_ - text_.data()); }
  bool is_digit(std::size_t at) const { return text_[at] >= '0' && text_[at] <= '9'; }
  std::size_t skip_space(std::size_t at) const {
    while (text_[at] == ' ' || text_[at] == '\n' || text_[at] == '\r' || text_[at] == '\t') ++at;
    return at;
  }

  /// Notes where the token that ends at `end` began.
  bool note(std::size_t end) {
    const std::size_t next = skip_space(end_);
    places_.push_back(static_cast<std::uint32_t>(last_ == Last::opening ? next : skip_space(next + 1)));
    end_ = end;
    last_ = Last::value;
    return true;
  }

  void check_length(std::size_t at, std::size_t bytes) const {
    if (bytes <= longest_text_) return;
    refuse(at, fmt::format("a text is longer than the limit of {} MiB", longest_text_ >> 20), "limit");
  }

  void refuse_duplicates(std::span<Key> keys) const {
    std::ranges::sort(keys);
    for (std::size_t i = 1; i < keys.size(); ++i) {
      for (std::size_t j = i; j-- > 0 && keys[j].hash == keys[i].hash;) {
        const std::string name = source_.string_at(keys[i].node);
        if (name != source_.string_at(keys[j].node)) continue;
        refuse(places_[keys[i].node],
               fmt::format("duplicate key '{}', first given on line {}; keep one of the two", name,
                           source_.line_at(places_[keys[j].node])));
      }
    }
  }

  [[noreturn]] void refuse(std::size_t at, std::string cause, std::string kind = "syntax") const {
    throw source_.error_at(at, std::move(cause), std::move(kind));
  }

  [[noreturn]] void unexpected(std::size_t at, std::string_view wanted) const {
    const std::string_view rest = std::string_view(source_.text_).substr(at);
    if (rest.empty()) refuse(at, fmt::format("the file ends where {} should be; is it cut short?", wanted));
    if (rest.starts_with("<<<<<<<")) refuse(at, "this is the mark of an unresolved merge conflict");
    if (rest.starts_with("/*") && text_[at] == '/') refuse(at, "this comment is never closed");
    std::string_view after = rest;
    const char32_t c = take_character(after);
    if (c == '\'' || c == U'“' || c == U'”' || c == U'‘') refuse(at, "text needs straight double quotes: \"");
    if (c == '#') refuse(at, "a comment starts with //, not #");
    if (c < ' ' || c > '~') {
      refuse(at, fmt::format("expected {}, found the character U+{:04X}", wanted, static_cast<unsigned>(c)));
    }
    const std::size_t length = std::clamp<std::size_t>(rest.find_first_of(" \t\r\n,:]}"), 1, 24);
    refuse(at, fmt::format("expected {}, found '{}'", wanted, rest.substr(0, length)));
  }

  /// `reason` is nlohmann's, which ends by quoting the user's text.
  [[noreturn]] void refuse_string(std::string_view reason) const {
    reason = reason.substr(0, reason.find("last read"));
    const auto says = [&](std::string_view word) { return reason.find(word) != std::string_view::npos; };
    std::size_t at = read() - 1;
    if (says("surrogate")) refuse(at, "this \\u escape is only half of a character");
    if (says("backslash") || says("hex digits")) {
      refuse(text_.rfind('\\', at - 1), "unknown escape; write a backslash as \\\\, or use / in a path");
    }
    if (says("UTF-8")) {
      if (static_cast<unsigned char>(text_[at]) < 0x80) --at;
      refuse(at, "this character is not valid UTF-8 or UTF-16; save the file as UTF-8");
    }
    if (text_[at] == '\n' || text_[at] == '\r') {
      refuse(at, "the closing quote is missing; write a line break as \\n");
    }
    unexpected(at, at == text_.size() ? "a closing quote" : "text");
  }

  JsonSource& source_;
  std::vector<std::uint32_t>& places_ = source_.places_;
  const std::string& text_;
  std::size_t longest_text_;
  const char* reached_ = text_.data();
  std::size_t end_ = 0;  ///< of the last token that was reported
  Last last_ = Last::opening;
  std::vector<Open> open_;
  std::vector<Key> keys_;  ///< of every object that is open
};

Result<JsonSource> JsonSource::parse(std::string bytes, std::string file, std::size_t max_bytes) {
  JsonSource source;
  source.file_ = std::move(file);
  try {
    if (bytes.size() > max_bytes) {
      throw source.error_at(0, fmt::format("the text is larger than the limit of {} MiB", max_bytes >> 20),
                            "limit");
    }
    const std::string head = bytes.substr(0, 4);
    source.text_ = decode_text(std::move(bytes));
    source.recoded_ = !source.text_.starts_with(head);
    source.find_lines();
    const StrictJson strict = strict_json(source.text_);
    source.had_comments_ = strict.had_comments;
    source.places_.reserve(source.text_.size() /
                           2);  // Unused pages cost nothing, and growing holds two copies.
    JsonIndexer(source, strict, max_bytes).run();
  } catch (Error& error) {
    return fail(std::move(error));
  }
  return source;
}

std::string JsonSource::string_at(std::size_t node) const {
  const std::string_view quoted = text_at(node);
  if (quoted.find('\\') == std::string_view::npos) return std::string(quoted.substr(1, quoted.size() - 2));
  std::string strict;
  for (const char c : quoted) c == '\t' ? strict += "\\t" : strict += c;
  return std::move(nlohmann::json::parse(strict).get_ref<std::string&>());
}

}  // namespace waydown
