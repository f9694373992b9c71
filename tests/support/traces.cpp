#include "tests/support/traces.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <random>
#include <sstream>

namespace waydown::test {
namespace {

class RandomGame {
 public:
  explicit RandomGame(std::uint32_t seed) : random_(seed) {}

  std::string next() {
    const int roll = below(200);
    if (roll < 8) return fmt::format("open scope=s{} name=Level", ++scopes_);
    if (roll < 15) return fmt::format("close scope=s{}", recent(scopes_, 3));
    if (roll < 18) return fmt::format("bus bus={} name=main", ++buses_) + sometimes(3, scope("scope"));
    if (roll < 20) return fmt::format("bus_end bus={}", recent(buses_, 2));
    if (roll < 32)
      return fmt::format("object object={} class=C{}", ++objects_, below(2)) + sometimes(2, scope("scope"));
    if (roll < 36) return fmt::format("destroy object={}", recent(objects_, 4));
    if (roll < 86) return subscription();
    if (roll < 112) return removal();
    if (roll < 116) return "unsub_miss" + channel() + scope("by") + " site=off.js:1";
    if (roll < 150) return fmt::format("pub event={} turn={}", ++events_, turn_ += below(2)) + channel();
    if (roll < 198) return fmt::format("deliver event={} sub={}", recent(events_, 2), recent(subs_, 8));
    return roll == 198 || below(2) == 0 ? "trace version=1" : "end";
  }

 private:
  int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }
  int recent(int latest, int span) { return std::max(0, latest - below(span)); }
  std::string sometimes(int odds, const std::string& field) { return below(odds) == 0 ? field : ""; }
  std::string scope(std::string_view key) { return fmt::format(" {}=s{}", key, recent(scopes_, 2)); }
  std::string channel() {
    const std::string topic = fmt::format(" topic=t{}", below(3));
    return topic + sometimes(2, fmt::format(" bus={}", recent(buses_, 2)));
  }

  std::string subscription() {
    std::string text = fmt::format("sub sub={} handler=h{}", ++subs_, below(2)) + channel();
    text += sometimes(2, fmt::format(" owner={}", recent(objects_, 2)));
    text += sometimes(2, scope("scope"));
    text += sometimes(2, fmt::format(" site=game.js:{}", below(3) + 1));
    text += sometimes(8, " guessed=true");
    return text + sometimes(5, " once=true");
  }

  std::string removal() {
    const char* why = std::array{
        "explicit", "once", "scope", "bulk", "collected", "refused"}[static_cast<std::size_t>(below(6))];
    const std::string text = fmt::format("unsub sub={} why={}", recent(subs_, 10), why);
    return text + sometimes(2, scope("by"));
  }

  std::mt19937 random_;
  int scopes_ = 0, buses_ = 0, objects_ = 0, subs_ = 0, events_ = 0, turn_ = 0;
};

}  // namespace

std::string trace_text(std::string_view shorthand) {
  std::string text;
  std::istringstream records{std::string(shorthand)};
  for (std::string record; std::getline(records, record, ';');) {
    std::istringstream words(record);
    std::string word;
    if (!(words >> word)) continue;
    text += fmt::format(R"({{"t":"{}")", word);
    while (words >> word) {
      const std::string value = word.substr(word.find('=') + 1);
      const bool bare = value == "true" || value == "false" || value.starts_with('[') ||
                        value.find_first_not_of("0123456789") == std::string::npos;
      text += fmt::format(R"(,"{0}":{1}{2}{1})", word.substr(0, word.find('=')), bare ? "" : "\"", value);
    }
    text += "}\n";
  }
  return text;
}

std::vector<std::string> random_trace(std::uint32_t seed, int records) {
  RandomGame game(seed);
  std::vector<std::string> lines;
  for (int i = 0; i < records; ++i) lines.push_back(trace_text(game.next()));
  return lines;
}

}  // namespace waydown::test
