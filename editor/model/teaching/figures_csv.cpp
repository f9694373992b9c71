#include "editor/model/teaching/figures_csv.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "editor/model/debug/table_export.hpp"

namespace waydown::editor {

std::string figures_csv(const teaching::Playtests& playtests, teaching::Figures which) {
  const teaching::FigureTable table = table_of(playtests, which);
  std::string out = fmt::format("{}\r\n", fmt::join(table.columns, ","));
  for (const std::vector<teaching::Datum>& row : table.rows) {
    for (const teaching::Datum& cell : row) {
      if (cell.is_text) {
        append_csv_text(out, cell.value);
      } else {
        (out += cell.value) += ',';
      }
    }
    out.replace(out.size() - 1, 1, "\r\n");
  }
  return out;
}

}  // namespace waydown::editor
