#include "editor/model/debug/table_export.hpp"

#include <array>
#include <string_view>

#include "core/base/text.hpp"
#include "core/level/json_writer.hpp"
#include "editor/model/debug/wording.hpp"

namespace waydown::editor {
namespace {

constexpr std::array<std::string_view, 8> exported_names{"state", "topic",   "owner", "class",
                                                         "scope", "handler", "site",  "bus"};

std::array<std::string, exported_names.size()> exported_texts(const trace::Trace& trace, trace::Cursor cursor,
                                                              const trace::Subscription& sub) {
  const auto text = [&](trace::Text name) { return std::string(trace.text[name]); };
  return {std::string(state_word(trace, sub, cursor)),
          text(sub.topic),
          trace.object_label(sub.owner),
          sub.owner == trace::none ? "" : text(trace.objects[sub.owner].type),
          trace.scope_label(sub.scope),
          text(sub.handler),
          text(sub.site),
          trace.bus_label(sub.bus)};
}

bool spreadsheet_would_convert(std::string_view text) {
  const std::string plain = lower_case(trim(text));
  if (plain.empty()) return false;
  constexpr std::string_view starts = "=+-@'.,($#0123456789";
  if (starts.find(plain[0]) != std::string_view::npos || plain == "true" || plain == "false") return true;
  // "mar1" and "sept-2" become dates.
  const std::size_t letters = plain.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  constexpr std::string_view months =
      " january february march april may june july august september october november december";
  return letters >= 3 && letters != std::string::npos &&
         plain.find_first_not_of("0123456789 -/,", letters) == std::string::npos &&
         months.find(" " + plain.substr(0, letters)) != std::string_view::npos;
}

std::string subscriptions_csv(const trace::Trace& trace, trace::Cursor cursor,
                              std::span<const trace::Index> subs) {
  std::string out;
  for (const std::string_view name : exported_names) (out += name) += ',';
  out += "once,library,deliveries\r\n";
  for (const trace::Index index : subs) {
    const trace::Subscription& sub = trace.subs[index];
    for (const std::string& text : exported_texts(trace, cursor, sub)) append_csv_text(out, text);
    out += sub.once ? "true," : "false,";
    out += sub.library ? "true," : "false,";
    out += std::to_string(trace.calls_before(index, cursor)) + "\r\n";
  }
  return out;
}

std::string subscriptions_json(const trace::Trace& trace, trace::Cursor cursor,
                               std::span<const trace::Index> subs) {
  std::string text;
  JsonWriter file(text, JsonWriter::Layout::file);
  file.number("records", cursor);
  file.list("subscriptions", subs, [&](std::string& out, trace::Index index) {
    const trace::Subscription& sub = trace.subs[index];
    const auto texts = exported_texts(trace, cursor, sub);
    JsonWriter row(out);
    for (std::size_t i = 0; i < texts.size(); ++i) row.text(exported_names[i], texts[i]);
    row.flag("once", sub.once);
    row.flag("library", sub.library);
    row.number("deliveries", static_cast<long long>(trace.calls_before(index, cursor)));
    row.close();
  });
  file.close();
  return text;
}

}  // namespace

void append_csv_text(std::string& out, std::string_view text) {
  out += spreadsheet_would_convert(text) ? "\"'" : "\"";
  for (const char byte : text) out.append(byte == '"' ? 2 : 1, byte);
  out += "\",";
}

std::string export_subscriptions(const trace::Trace& trace, trace::Cursor cursor,
                                 std::span<const trace::Index> subs, TableFormat format) {
  return format == TableFormat::csv ? subscriptions_csv(trace, cursor, subs)
                                    : subscriptions_json(trace, cursor, subs);
}

}  // namespace waydown::editor
