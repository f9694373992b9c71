#include "editor/cli/ghosts_report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/level/json_writer.hpp"
#include "core/trace/coverage.hpp"
#include "core/trace/finding_words.hpp"
#include "core/trace/fix_code.hpp"
#include "editor/model/debug/source_code.hpp"

namespace waydown::cli {
namespace {

void write_damage(std::string& out, const Error& error) {
  JsonWriter json(out);
  json.number("line", error.line);
  json.text("message", error.cause);
  json.close();
}

void print_damage(const trace::Trace& trace) {
  std::ranges::for_each(trace.slips, print_error);
  const std::size_t listed = std::min<std::size_t>(trace.damage.size(), 20);
  for (std::size_t i = 0; i < listed; ++i) print_error(trace.damage[i]);
  if (trace.damaged_lines > listed) {
    print_error({.cause = "and " + count_of(trace.damaged_lines - listed, "more damaged line")});
  }
}

std::string numbered_source(const editor::Excerpt& excerpt) {
  std::string text;
  int number = excerpt.first_line;
  for (const std::string& line : excerpt.lines) {
    text += fmt::format("{:>15}{:>5} | {}\n", number == excerpt.line ? ">" : "", number, printable(line));
    ++number;
  }
  return text;
}

class GhostsReport {
 public:
  GhostsReport(const trace::Trace& trace, const editor::AcceptedFindings& accepted, bool ignores_library,
               const Path& folder)
      : trace_(trace), sources_(folder), ignores_library_(ignores_library) {
    for (trace::Finding& finding : trace::findings(trace)) {
      accepted.look_up(trace, finding);
      (finding.accepted.empty() ? open_ : accepted_).push_back(std::move(finding));
    }
  }

  bool fails(bool strict) const {
    return std::ranges::any_of(open_, [&](const trace::Finding& finding) {
      return (finding.confirmed || strict) && !(finding.library && ignores_library_);
    });
  }

  std::string json() {
    const auto write = [&](std::string& out, const trace::Finding& finding) { write_finding(out, finding); };
    std::string out;
    JsonWriter json(out, JsonWriter::Layout::file);
    json.number("records", trace_.size());
    json.flag("partial", trace_.partial());
    json.flag("ended", !trace_.runs.empty() && trace_.runs.back().judged != trace::none);
    write_running(json);
    write_sources(json, "watched", true);
    write_sources(json, "unwatched", false);
    json.list("findings", open_, write);
    if (!accepted_.empty()) json.list("accepted", accepted_, write);
    if (!trace_.damage.empty()) json.list("damaged", trace_.damage, write_damage);
    json.close();
    return out;
  }

  std::string text() {
    std::string out;
    for (const trace::Finding& finding : open_) {
      const auto excerpt = excerpt_of(finding);
      out += card_text(finding, excerpt ? numbered_source(*excerpt) : "", code_for(finding, excerpt)) + "\n";
    }
    const auto say = [&](std::string_view line) {
      if (!line.empty()) out += printable(line) + "\n";
    };
    for (const trace::Finding& finding : accepted_) {
      say(fmt::format("accepted {}{}: {}", finding.id, finding.site.empty() ? "" : " at " + finding.site,
                      finding.accepted));
    }
    // The count stays last, where scripts have found it.
    if (open_.empty() || !trace_.sources.empty()) std::ranges::for_each(coverage_text(trace_), say);
    say(no_end_text(trace_));
    const auto ignored = static_cast<std::size_t>(std::ranges::count(open_, true, &trace::Finding::library));
    if (ignores_library_ && ignored > 0)
      say(fmt::format("The exit status leaves out {} in engine code.", count_of(ignored, "finding")));
    const auto confirmed =
        static_cast<std::size_t>(std::ranges::count(open_, true, &trace::Finding::confirmed));
    out += open_.empty() ? "No findings"
                         : fmt::format("{} and {}", count_of(confirmed, "confirmed finding"),
                                       count_of(open_.size() - confirmed, "suspect"));
    out += fmt::format(" in {}.\n", count_of(trace_.size(), "record"));
    if (trace_.partial()) say(trace_.gap_text());
    return out;
  }

 private:
  std::optional<editor::Excerpt> excerpt_of(const trace::Finding& finding) {
    return finding.moved ? std::nullopt : sources_.excerpt(finding.place);
  }

  std::string code_for(const trace::Finding& finding, const std::optional<editor::Excerpt>& excerpt) const {
    return fix_code(trace_, finding, excerpt ? excerpt->site_line() : "");
  }

  void write_finding(std::string& out, const trace::Finding& finding) {
    JsonWriter json(out);
    json.text("id", finding.id);
    json.text("kind", name_of(finding.kind));
    json.text("confidence", finding.confirmed ? "confirmed" : "suspect");
    json.json("site", finding.site.empty() ? "null" : json_string(finding.site));
    if (finding.place != finding.site) json.text("place", finding.place);
    if (!finding.sites.empty()) json.list("sites", finding.sites, append_json_string);
    json.optional_text("through", finding.through);
    if (finding.moved) json.flag("moved", true);
    json.list("topics", finding.topics, append_json_string);
    json.number("subscriptions", static_cast<long long>(finding.subscriptions));
    json.number("deliveries", static_cast<long long>(finding.deliveries));
    json.list("scopes", finding.scopes, append_json_string);
    json.flag("library", finding.library);
    json.text("message", finding.message);
    json.text("fix", finding.fix);
    json.optional_text("code", code_for(finding, excerpt_of(finding)));
    json.optional_text("warning", finding.warning);
    json.optional_text("reason", finding.accepted);
    json.close();
  }

  void write_running(JsonWriter& json) const {
    const trace::Index running = running_delivery(trace_);
    if (running == trace::none) return;
    const trace::Delivery& delivery = trace_.deliveries[running];
    const trace::Subscription& sub = trace_.subs[delivery.sub];
    std::string out;
    JsonWriter handler(out);
    handler.text("subscriber", trace_.subscriber_label(delivery.sub));
    handler.text("topic", trace_.text[sub.topic]);
    handler.json("site", sub.site == trace::Text::empty
                             ? "null"
                             : json_string(site_for_people(trace_, sub, sub.site)));
    handler.flag("ghost", delivery.to_ghost);
    handler.close();
    json.json("running", out);
  }

  void write_sources(JsonWriter& json, std::string_view key, bool watched) const {
    std::vector<std::string> names;
    for (const trace::Source& source : trace_.sources) {
      if (source.watched == watched) names.emplace_back(trace_.text[source.name]);
    }
    if (!names.empty()) json.list(key, names, append_json_string);
  }

  const trace::Trace& trace_;
  editor::SourceFiles sources_;
  bool ignores_library_;
  std::vector<trace::Finding> open_;
  std::vector<trace::Finding> accepted_;
};

}  // namespace

std::vector<Option> ghosts_options() {
  return {
      json_option(),
      {"--strict", "", "Exit 1 for a suspect too"},
      {"--ignore-library", "", "Show findings in engine code, but do not exit 1 for them"},
      {"--accepted", "FILE", "Accepted findings (default: waydown-accepted.json beside the trace, or here)"}};
}

Result<editor::AcceptedFindings> load_accepted(const Arguments& arguments, const Path& folder) {
  const auto named = arguments.value("--accepted");
  if (std::error_code ignored; named && !exists(to_path(*named), ignored)) {
    return fail({.kind = "io", .cause = "there is no such file", .file = *named});
  }
  auto accepted =
      editor::AcceptedFindings::load(named ? to_path(*named) : editor::AcceptedFindings::file_for(folder));
  if (accepted) std::ranges::for_each(accepted->warnings(), print_error);
  return accepted;
}

Result<Exit> report_findings(const trace::Trace& trace, const editor::AcceptedFindings& accepted,
                             const Arguments& arguments, const Path& folder, const std::string& name) {
  print_damage(trace);
  if (!trace.anything_ended) {
    print_error({.cause = trace.size() == 0
                              ? "the trace is empty: is the game recording?"
                              : "no scope closed and no object was destroyed, so no ghost could be found",
                 .file = name});
  }
  GhostsReport report(trace, accepted, arguments.has("--ignore-library"), folder);
  fmt::print("{}", arguments.has("--json") ? report.json() : report.text());
  return report.fails(arguments.has("--strict")) ? Exit::finding : Exit::ok;
}

}  // namespace waydown::cli
