#include "core/level/read_back.hpp"

#include "core/base/text.hpp"

namespace waydown {
namespace {

template <class Parse>
Result<std::string> read_back(std::string text, const Path& file, Parse parse) {
  const auto read = parse(text, to_utf8(file));
  if (read) return text;
  Error error = read.error();
  if (error.file == to_utf8(file)) {
    // The line is one of a text that nobody will see, so its start is quoted: that holds an object's id.
    std::string_view line = text;
    for (int number = 1; number < error.line; ++number) line.remove_prefix(line.find('\n') + 1);
    line = trim(line.substr(0, line.find('\n')));
    if (line.starts_with("{\"id\""))
      error.cause += ", at " + std::string(line.substr(1, line.find("\", \"")));
    error.line = error.column = 0;
  }
  error.cause = "it would not open again: " + error.cause;
  return fail(std::move(error));
}

}  // namespace

Result<std::string> readable_text(const Level& level, const Path& file) {
  return read_back(level_text(level), file, [&](std::string text, std::string name) {
    // Its types are taken as read, so that a types file in mid-edit does not stop a save.
    return parse_level(std::move(text), std::move(name), level.types);
  });
}

Result<std::string> readable_text(const Campaign& campaign, const Path& file) {
  // As for a level, its types are taken as read.
  const Campaign rest{campaign.name, campaign.levels, campaign.unknown};
  return read_back(campaign_text(rest), file, parse_campaign).map([&](const std::string&) {
    return campaign_text(campaign);
  });
}

}  // namespace waydown
