#pragma once

#include <imgui.h>

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "editor/panels/widgets/widgets.hpp"

namespace waydown::ui {

/// A horizontal stretch of a row, in screen pixels.
struct Lane {
  float left = 0;
  float right = 0;
  bool numeric = false;  ///< its text stands at the right

  float width() const { return right - left; }
};

struct Column {
  std::string_view title;
  float fixed = 0;  ///< its width at 100% scale; or else
  float share = 0;  ///< its share of what is left. With neither it is hidden
  bool numeric = false;
};

/// Draws the titles across the window and gives each column's lane. `clicked` is set when a title was.
std::vector<Lane> column_titles(std::span<const Column> columns, int sorted = -1, bool reversed = false,
                                int* clicked = nullptr);

/// Like ImGui::BeginPopup, but placed against the last item and towards the middle of the window.
bool begin_popup_at_item(const char* id);

/// One row being drawn. It is ImGui's last item, so tooltip() and mark() apply to it.
struct ListRow {
  ImVec2 min;
  ImVec2 max;
  bool clicked = false;

  void fill(ImU32 color) const;
  /// Returns where the text ends.
  float cell(Lane lane, std::string_view text, ImU32 color = color::text, Font font = Font::small) const;
  Lane whole() const { return {min.x, max.x}; }
};

/// Rows that fill the room left. It scrolls by row number, since ImGui's pixel offsets are floats, which are
/// too coarse for a million rows.
class RowList {
 public:
  /// Whether it keeps to the last row as rows are added, until the user scrolls away.
  bool follows = false;

  /// A negative `height` leaves that much room.
  void draw(const char* id, std::size_t count, float height,
            const std::function<void(std::size_t index, const ListRow& row)>& draw_row);
  void reveal(std::optional<std::size_t> row) { revealed_ = row; }

 private:
  void scroll(double count, double page);
  void draw_scrollbar(double count, double page);

  double top_ = 0;
  bool at_last_ = true;
  float grip_ = 0;
  std::optional<std::size_t> revealed_;
};

}  // namespace waydown::ui
