#include "core/trace/line.hpp"

#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>
#include <span>
#include <utility>

#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/trace/json_lines.hpp"
#include "core/trace/line_words.hpp"

namespace waydown::trace {
namespace {

using Json = simdjson::dom::element;

/// "12" is the id 12, but "012" is not.
std::optional<Id> numbered_id(std::string_view text) {
  Index number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || number >= Id::text_bit) return std::nullopt;
  return text[0] == '0' && text.size() > 1 ? std::nullopt : std::optional(Id{number});
}

bool is_whole(double number) { return std::abs(number) < 9e15 && number == std::floor(number); }

Error unreadable_json(simdjson::error_code code) {
  if (code == simdjson::DEPTH_ERROR) {
    return {.kind = "limit", .cause = fmt::format("nested deeper than the limit of {}", max_line_nesting)};
  }
  if (code == simdjson::MEMALLOC) return {.kind = "limit", .cause = "out of memory"};
  if (code == simdjson::UTF8_ERROR) return {.kind = "syntax", .cause = "not valid UTF-8"};
  return {.kind = "syntax", .cause = "not one whole JSON object"};
}

}  // namespace

// The rare ways to read a field are kept out of line, so that the usual ways are small enough to inline.
class LineParser::Fields {
 public:
  Fields(TextPool& pool, Detail detail) : pool_(pool), detail_(detail) {}

  std::size_t look_ahead(std::string_view text) { return lines_.look_ahead(text); }

  std::optional<Error> parse(std::string_view json, Line& line) {
    Json root;
    if (const auto code = lines_.parse(json, root)) return unreadable_json(code);
    fault_.reset();
    slip_.clear();
    gather(root);
    if (!fault_) read_record(line);
    if (fault_ && !slip_.empty()) fault_->cause += "; " + slip_;
    if (fault_) return fault_;
    line.slip = slip_;
    return std::nullopt;
  }

 private:
  static std::uint64_t bit(Key key) { return std::uint64_t{1} << static_cast<unsigned>(key); }
  bool has(Key key) const { return (given_ & bit(key)) != 0; }
  Json value(Key key) const { return values_[static_cast<std::size_t>(key)]; }

  void complain(std::string cause, const char* kind = "format") {
    if (!fault_) fault_ = Error{.kind = kind, .cause = std::move(cause)};
  }
  [[gnu::noinline]] void must_be(Key key, std::string_view what) {
    complain(fmt::format("\"{}\" must be {}", word_for(key), what));
  }
  [[gnu::noinline]] void miss(Key key) { complain(fmt::format("the record has no \"{}\"", word_for(key))); }
  Key need(Key key) {
    if (!has(key)) miss(key);
    return key;
  }

  void note_slip(std::string_view what, std::string_view word, std::span<const std::string_view> known) {
    constexpr std::size_t most_words = 100;
    constexpr std::size_t longest_word = 20;
    if (word.size() > longest_word || skipped_.size() >= most_words || skipped_.contains(word)) return;
    skipped_.emplace(word);
    const std::string meant = nearest_name(word, known);
    if (!meant.empty())
      slip_ = fmt::format("skipped the unknown {} \"{}\"; did you mean \"{}\"?", what, word, meant);
  }

  void note_unknown_kind() {
    std::array<std::string_view, kind_words.size()> known;
    std::ranges::transform(kind_words, known.begin(), [](const auto& each) { return each.first; });
    slip_.clear();
    note_slip("record type", word(Key::t), known);
  }

  void gather(Json root) {
    given_ = 0;
    simdjson::dom::object object;
    if (root.get(object) != simdjson::SUCCESS) return complain("a record must be a JSON object");
    std::uint64_t seen = 0;
    for (auto field = object.begin(), end = object.end(); field != end; ++field) {
      const std::string_view name = field.key();
      const Key key = key_for(name);
      if (key == Key::unknown) {
        if (name != "run") note_slip("field", name, key_words);
        continue;
      }
      if ((seen & bit(key)) != 0 && key < Key::engine)
        return complain(fmt::format("duplicate key \"{}\"", name));
      seen |= bit(key);
      values_[static_cast<std::size_t>(key)] = field.value();
      if (!field.value().is_null()) given_ |= bit(key);
    }
  }

  /// A string, or the spelling of a number. The view is good until the next call.
  std::string_view word(Key key) {
    std::string_view text;
    if (!has(key) || value(key).get(text) == simdjson::SUCCESS) return text;
    return spell_number(key);
  }
  [[gnu::noinline]] std::string_view spell_number(Key key) {
    double number = 0;
    if (value(key).get(number) != simdjson::SUCCESS) must_be(key, "a string or a number");
    spelled_ =
        is_whole(number) ? std::to_string(static_cast<std::int64_t>(number)) : simdjson::minify(value(key));
    return spelled_;
  }

  Text text(Key key) { return has(key) ? pool_.add(word(key)) : Text::empty; }

  Id id(Key key) {
    if (!has(key)) return {};
    std::uint64_t small = 0;
    if (value(key).get(small) == simdjson::SUCCESS && small < Id::text_bit)
      return {static_cast<Index>(small)};
    return spelled_id(key);
  }
  [[gnu::noinline]] Id spelled_id(Key key) {
    const std::string_view spelling = word(key);
    if (const auto number = numbered_id(spelling)) return *number;
    return {static_cast<Index>(pool_.add(spelling)) | Id::text_bit};
  }

  static std::optional<double> number_in(Json json) {
    double number = 0;
    if (json.get(number) == simdjson::SUCCESS) return number;
    std::string_view text;
    return json.get(text) == simdjson::SUCCESS ? parse_number(text) : std::nullopt;
  }

  double number(Key key) {
    double plain = 0;
    if (value(key).get(plain) == simdjson::SUCCESS) return plain;
    const auto found = number_in(value(key));
    if (!found) must_be(key, "a number");
    return found.value_or(0);
  }

  std::int64_t whole(Key key) {
    const double found = number(key);
    if (is_whole(found)) return static_cast<std::int64_t>(found);
    must_be(key, "a whole number");
    return 0;
  }

  bool flag(Key key) {
    bool set = false;
    if (!has(key) || value(key).get(set) == simdjson::SUCCESS) return set;
    return spelled_flag(key);
  }
  [[gnu::noinline]] bool spelled_flag(Key key) {
    const std::string spelling =
        value(key).is_string() || value(key).is_number() ? lower_case(word(key)) : "";
    if (spelling == "true" || spelling == "1") return true;
    if (spelling != "false" && spelling != "0") must_be(key, "true or false");
    return false;
  }

  Text payload(Key key) {
    return has(key) && detail_ == Detail::everything ? pool_.add(simdjson::minify(value(key))) : Text::empty;
  }

  // A game may have a field of its own under a name that the format took later. So these pass over a value
  // that they cannot use.

  Text hint(Key key) { return has(key) && value(key).is_string() ? text(key) : Text::empty; }
  Id hinted_id(Key key) {
    return has(key) && (value(key).is_string() || value(key).is_number()) ? id(key) : Id{};
  }

  std::optional<bool> hinted_flag(Key key) {
    if (!has(key)) return std::nullopt;
    const std::optional<Error> before = fault_;
    fault_.reset();
    const bool set = flag(key);
    return std::exchange(fault_, before) ? std::nullopt : std::optional(set);
  }

  /// A list of places, one on each line.
  Text hinted_places(Key key) {
    constexpr std::size_t most_places = 8;
    simdjson::dom::array list;
    if (!has(key) || value(key).get(list) != simdjson::SUCCESS) return Text::empty;
    spelled_.clear();
    std::size_t count = 0;
    for (const Json item : list) {
      std::string_view place;
      if (item.get(place) != simdjson::SUCCESS || place.empty() || place.find('\n') != std::string_view::npos)
        break;
      spelled_.append(count == 0 ? "" : "\n").append(place);
      if (++count == most_places && key == Key::frames) break;
    }
    return pool_.add(spelled_);
  }

  // An object with no usable place is still an owner, so this is never a fault.
  std::optional<std::array<float, 2>> place() const {
    std::array<float, 2> at{};
    for (std::size_t i = 0; i < at.size(); ++i) {
      Json item;
      if (!has(Key::at) || value(Key::at).at(i).get(item) != simdjson::SUCCESS) return std::nullopt;
      const auto found = number_in(item);
      if (!found || std::abs(*found) > 1e9) return std::nullopt;
      at[i] = static_cast<float>(*found);
    }
    return at;
  }

  void read_record(Line& line) {
    line = blank_;
    line.kind = meaning_of(word(need(Key::t)), kind_words, Kind::other);
    switch (line.kind) {
      case Kind::other: return note_unknown_kind();
      case Kind::end: break;
      case Kind::trace: read_header(line); break;
      case Kind::dropped: line.count = has(Key::count) ? whole(Key::count) : 0; break;
      case Kind::source:
        line.name = hint(Key::name);
        line.remark = hint(Key::note);
        line.sees = hinted_flag(Key::watched).value_or(true);
        if (line.name != Text::empty) break;
        line.kind = Kind::other;
        return;
      case Kind::done:
        line.event = hinted_id(Key::event);
        if (present(line.event)) break;
        line.kind = Kind::other;
        return;
      case Kind::open:
        line.name = text(Key::name);
        line.kept = hinted_flag(Key::kept).value_or(false);
        [[fallthrough]];
      case Kind::close: line.scope = id(need(Key::scope)); break;
      case Kind::bus:
        line.name = text(Key::name);
        line.scope = id(Key::scope);
        line.remark = hint(Key::api);
        line.ref = hint(Key::ref);
        line.bus = id(need(Key::bus));
        break;
      case Kind::bus_end:
        line.bus = id(need(Key::bus));
        line.why = meaning_of(pool_[hint(Key::why)], why_words, Why::unknown);
        break;
      case Kind::object: read_object(line); [[fallthrough]];
      case Kind::destroy: line.object = id(need(Key::object)); break;
      case Kind::sub: read_subscription(line); break;
      case Kind::unsub:
      case Kind::unsub_miss: read_removal(line); break;
      case Kind::pub: read_event(line); break;
      case Kind::deliver:
        line.event = id(need(Key::event));
        line.sub = id(need(Key::sub));
        line.payload = payload(Key::answer);
        break;
    }
    if (has(Key::ms)) line.ms = number(Key::ms);
    if (has(Key::turn)) line.turn = whole(Key::turn);
  }

  void read_header(Line& line) {
    const double version = has(Key::version) ? number(Key::version) : 1;
    if (version > 1) {
      complain(fmt::format("the trace has version {}, and this Waydown reads version 1: use a newer Waydown",
                           version),
               "version");
    }
    if (version < 1) must_be(Key::version, "1");
    line.name = text(Key::app);
    line.remark = hint(Key::engine);
    line.marks_done = hinted_flag(Key::done).value_or(false);
    line.sees = hinted_flag(Key::calls).value_or(true);
  }

  void read_object(Line& line) {
    line.name = text(Key::name);
    line.type = text(Key::type);
    line.ref = text(Key::ref);
    line.scope = id(Key::scope);
    line.at = place();
    line.same = hinted_id(Key::same);
  }

  void read_subscription(Line& line) {
    line.sub = id(need(Key::sub));
    line.topic = text(need(Key::topic));
    line.bus = id(Key::bus);
    line.owner = id(Key::owner);
    line.scope = id(Key::scope);
    line.handler = text(Key::handler);
    line.once = flag(Key::once);
    line.library = flag(Key::library);
    line.guessed = hinted_flag(Key::guessed).value_or(false);
    read_call(line.call);
  }

  void read_call(Call& call) {
    call.site = text(Key::site);
    call.built = hint(Key::built);
    call.moved = hinted_flag(Key::moved);
    if (call.site == Text::empty && has(Key::sites)) {
      const Text places = hinted_places(Key::sites);
      call.undecided = pool_[places].find('\n') != std::string_view::npos;
      (call.undecided ? call.frames : call.site) = places;
      return;
    }
    call.frames = hinted_places(Key::frames);
    const double skip = has(Key::skip) ? number_in(value(Key::skip)).value_or(0) : 0;
    call.skip = skip >= 1 ? static_cast<std::uint8_t>(std::min(skip, 8.0)) : 0;
  }

  void read_removal(Line& line) {
    if (line.kind == Kind::unsub) {
      line.sub = id(need(Key::sub));
      line.why = meaning_of(word(Key::why), why_words, Why::unknown);
      line.owner = hinted_id(Key::owner);
      line.library = hinted_flag(Key::library).value_or(false);
    } else {
      line.topic = text(need(Key::topic));
      line.bus = id(Key::bus);
    }
    line.by = id(Key::by);
    line.call.site = text(Key::site);
  }

  void read_event(Line& line) {
    line.event = id(need(Key::event));
    line.topic = text(need(Key::topic));
    line.bus = id(Key::bus);
    line.cause = id(Key::cause);
    line.cause_sub = id(Key::cause_sub);
    if (has(Key::sender) && (value(Key::sender).is_number() || value(Key::sender).is_string())) {
      line.sender = id(Key::sender);
    }
    line.payload = payload(Key::data);
    line.query = flag(Key::query);
  }

  TextPool& pool_;
  Detail detail_;
  JsonLines lines_;
  std::string spelled_;
  std::string slip_;
  std::set<std::string, std::less<>> skipped_;
  std::array<Json, key_words.size()> values_;
  std::uint64_t given_ = 0;
  std::optional<Error> fault_;
  Line blank_;  ///< Copying it is quicker than making one.
};

LineParser::LineParser(TextPool& pool, Detail detail) : fields_(std::make_unique<Fields>(pool, detail)) {}
LineParser::~LineParser() = default;

std::size_t LineParser::look_ahead(std::string_view text) { return fields_->look_ahead(text); }

std::optional<Error> LineParser::parse(std::string_view json, Line& line) {
  return fields_->parse(json, line);
}

}  // namespace waydown::trace
