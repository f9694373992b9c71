#pragma once

#include <span>
#include <vector>

#include "editor/panels/debug/debug_context.hpp"
#include "editor/panels/debug/row_list.hpp"

namespace waydown::ui {

/// The subscriber table, with its filters and a line on the selected row.
class SubscribersPanel {
 public:
  void draw(DebugContext& context);

 private:
  float flash_of(const DebugContext& context, trace::Index sub) const;

  RowList list_;
  /// Rows that were called between these two moments flash.
  trace::Cursor flash_from_ = 0;
  trace::Cursor flash_to_ = trace::none;
  double flash_began_ = -10;
};

// Shared with the other lists of subscriptions.

/// `sortable` is the query whose order a click on a title changes.
std::vector<Lane> subscription_titles(editor::SubGrouping grouping, editor::TableQuery* sortable = nullptr);
void draw_subscription(const DebugContext& context, const ListRow& row, std::span<const Lane> lanes,
                       trace::Index sub, trace::Cursor at);
/// A group's heading, which folds on a click.
void draw_group_heading(const trace::Trace& trace, const ListRow& row, Lane lane,
                        const editor::TableRow& heading, editor::TableQuery& query);

}  // namespace waydown::ui
