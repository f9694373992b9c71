#pragma once

#include <span>
#include <string>

#include "core/trace/trace.hpp"

namespace waydown::editor {

enum class TableFormat { csv, json };

/// These subscriptions as they stand at the cursor. In CSV, a name that a spreadsheet would take for a
/// formula, a number or a date begins with an apostrophe.
std::string export_subscriptions(const trace::Trace& trace, trace::Cursor cursor,
                                 std::span<const trace::Index> subs, TableFormat format);

/// One quoted cell of a CSV row, and the comma after it.
void append_csv_text(std::string& out, std::string_view text);

}  // namespace waydown::editor
