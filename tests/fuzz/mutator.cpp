// Random bytes nearly always break JSON or XML, and then test only the parser. Most mutations here change a
// whole text, number or line, and so reach the code behind it.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <random>
#include <string>
#include <string_view>
#include <vector>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace {

using Pieces = std::vector<std::string_view>;

/// Awkward texts, and the quoted words in the file that WORDS names.
std::vector<std::string> load_words() {
  std::vector<std::string> words = {R"("")", R"("../x")", R"("\u0000\n")", R"("game.tick")", R"("é 鍵")"};
  const char* path = std::getenv("WORDS");
  std::ifstream file(path == nullptr ? "" : path);
  for (std::string line; std::getline(file, line);) words.push_back(line);
  return words;
}

Pieces texts_in(std::string_view input) {
  Pieces texts;
  for (std::size_t open = input.find('"'); open != std::string_view::npos;) {
    std::size_t close = open + 1;
    while (close < input.size() && input[close] != '"') close += input[close] == '\\' ? 2 : 1;
    texts.push_back(input.substr(open, close + 1 - open));
    open = input.find('"', close + 1);
  }
  return texts;
}

template <class Belongs>
Pieces runs_in(std::string_view input, Belongs belongs) {
  Pieces runs;
  for (auto at = input.begin(); (at = std::find_if(at, input.end(), belongs)) != input.end();) {
    const auto end = std::find_if_not(at, input.end(), belongs);
    runs.emplace_back(at, end);
    at = end;
  }
  return runs;
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  static const std::vector<std::string> words = load_words();
  static const Pieces numbers = {"0",        "-1",         "1",          "2",     "3",
                                 "16",       "0.5",        "8192",       "null",  "1000000",
                                 "-1000000", "2147483647", "4294967295", "1e300", "[]"};
  std::mt19937 chance(seed);
  const auto any = [&](const auto& list) { return std::string_view(list[chance() % list.size()]); };
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  const unsigned way = chance() % 8;
  const Pieces pieces = way < 3   ? texts_in(input)
                        : way < 5 ? runs_in(input, [](char c) { return c >= '0' && c <= '9'; })
                                  : runs_in(input, [](char c) { return c != '\n'; });
  if (way == 7 || pieces.empty()) return LLVMFuzzerMutate(data, size, max_size);

  const std::string_view old = any(pieces);
  const std::string fresh(way < 2    ? any(words)
                          : way == 2 ? any(pieces)
                          : way < 5  ? any(numbers)
                          : way == 5 ? std::string_view()
                                     : std::string(old) + "\n" + std::string(any(pieces)));
  std::string output(input);
  output.replace(static_cast<std::size_t>(old.data() - input.data()), old.size(), fresh);
  output.resize(std::min(output.size(), max_size));
  std::memcpy(data, output.data(), output.size());
  return output.size();
}
