#include "editor/cli/ghosts_report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/level/json_writer.hpp"
#include "editor/model/debug/source_code.hpp"

namespace waydown::cli {
namespace {

void write_finding(std::string& out, const trace::Finding& finding) {
  JsonWriter json(out);
  json.text("id", finding.id);
  json.text("kind", name_of(finding.kind));
  json.text("confidence", finding.confirmed ? "confirmed" : "suspect");
  json.json("site", finding.site.empty() ? "null" : json_string(finding.site));
  json.list("topics", finding.topics, append_json_string);
  json.number("subscriptions", static_cast<long long>(finding.subscriptions));
  json.number("deliveries", static_cast<long long>(finding.deliveries));
  json.list("scopes", finding.scopes, append_json_string);
  json.flag("library", finding.library);
  json.text("message", finding.message);
  json.text("fix", finding.fix);
  json.optional_text("reason", finding.accepted);
  json.close();
}

void write_damage(std::string& out, const Error& error) {
  JsonWriter json(out);
  json.number("line", error.line);
  json.text("message", error.cause);
  json.close();
}

std::string numbered_source(const std::string& site, const Path& folder) {
  const auto excerpt = editor::find_excerpt(site, folder);
  if (!excerpt) return {};
  std::string text;
  int number = excerpt->first_line;
  for (const std::string& line : excerpt->lines) {
    text += fmt::format("{:>15}{:>5} | {}\n", number == excerpt->line ? ">" : "", number, printable(line));
    ++number;
  }
  return text;
}

}  // namespace

std::string GhostsReport::json() const {
  std::string out;
  JsonWriter json(out, JsonWriter::Layout::file);
  json.number("records", trace.size());
  json.flag("partial", trace.partial());
  json.list("findings", open, write_finding);
  if (!accepted.empty()) json.list("accepted", accepted, write_finding);
  if (!trace.damage.empty()) json.list("damaged", trace.damage, write_damage);
  json.close();
  return out;
}

std::string GhostsReport::text(const Path& folder) const {
  std::string out;
  for (const trace::Finding& finding : open)
    out += card_text(finding, numbered_source(finding.site, folder)) + "\n";
  for (const trace::Finding& finding : accepted) {
    out += printable(fmt::format("accepted {}{}: {}", finding.id,
                                 finding.site.empty() ? "" : " at " + finding.site, finding.accepted)) +
           "\n";
  }
  const auto confirmed = static_cast<std::size_t>(std::ranges::count(open, true, &trace::Finding::confirmed));
  out += open.empty() ? "No findings"
                      : fmt::format("{} and {}", count_of(confirmed, "confirmed finding"),
                                    count_of(open.size() - confirmed, "suspect"));
  out += fmt::format(" in {}.\n", count_of(trace.size(), "record"));
  return trace.partial() ? out + trace.gap_text() + "\n" : out;
}

}  // namespace waydown::cli
