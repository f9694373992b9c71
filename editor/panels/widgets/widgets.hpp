#pragma once

#include <imgui.h>

#include <span>
#include <string>
#include <string_view>

#include "editor/model/workspace.hpp"
#include "editor/panels/widgets/icons.hpp"
#include "editor/panels/widgets/theme.hpp"
#include "editor/platform/fonts.hpp"

// The editor's widgets. Text is always plain: "%s" and "##" show as they are, and any script gets its glyphs.
// Each control goes into the UI map under its label or id. Two with one label in a window need ImGui::PushID.
namespace waydown::ui {

// Text

void text(std::string_view text, ImU32 color = color::text, Font font = Font::body);
void wrapped_text(std::string_view text, ImU32 color = color::text, Font font = Font::body);
/// One line, ending in an ellipsis where it would pass `width` (0: the room left); hovering shows it whole.
void clipped_text(std::string_view text, ImU32 color = color::text, Font font = Font::body, float width = 0);
/// A small heading above a group of controls.
void section(std::string_view title);
/// A rounded, tinted label.
void badge(std::string_view text, ImU32 color, std::string_view icon = {});
/// Fills the room left with a centred explanation of why there is nothing to show.
void empty_state(std::string_view icon, std::string_view title, std::string_view explanation);
/// For the last item, after a short delay.
void tooltip(std::string_view text, std::string_view shortcut = {});

/// For draw lists. `wrap` is a width, or 0 for none.
void draw_text(ImDrawList& list, ImVec2 at, ImU32 color, std::string_view text, Font font = Font::body,
               float wrap = 0);
ImVec2 text_size(std::string_view text, Font font = Font::body, float wrap = 0);
/// The first line, cut with an ellipsis to fit.
std::string ellipsized(std::string_view text, float width, Font font = Font::body);

// Buttons and choices

enum class Look { normal, primary, danger, quiet, active };

/// `width` 0 fits the label, and -1 fills the room left.
bool button(std::string_view label, Look look = Look::normal, std::string_view icon = {}, float width = 0);
float button_width(std::string_view label, std::string_view icon = {});
/// A square button; `name` is its tooltip.
bool icon_button(std::string_view icon, std::string_view name, bool active = false);
/// Runs an action when clicked, and shows its state, hint and shortcut. In the UI map under the action's id.
void action_button(editor::Workspace& workspace, std::string_view id, Look look = Look::normal);
void action_icon(editor::Workspace& workspace, std::string_view id);
void action_menu_item(editor::Workspace& workspace, std::string_view id);
bool menu_item(std::string_view label, std::string_view icon = {}, std::string_view shortcut = {},
               bool enabled = true, bool checked = false);

bool checkbox(std::string_view label, bool& value);
/// These return whether `chosen` changed. Their parts are in the UI map as "id/label".
/// A `chosen` of -1 is none. A combo takes ImGui::SetNextItemWidth.
bool combo(std::string_view id, std::span<const std::string_view> labels, int& chosen);
bool segmented(std::string_view id, std::span<const std::string_view> labels, int& chosen);
/// Underlined tabs across the window. A label may end in a count, as "Findings\t3", which is shown apart.
bool tabs(std::string_view id, std::span<const std::string_view> labels, int& chosen);
/// A full-width row of a list, with optional dim text at its right.
bool list_row(std::string_view label, bool selected, std::string_view icon = {}, std::string_view detail = {},
              ImU32 icon_color = color::dim);

// Fields. They take ImGui::SetNextItemWidth, and return true on each change. For one undo step,
// preview on a change and commit on ImGui::IsItemDeactivated().

bool text_field(std::string_view id, std::string& value, std::string_view hint = {},
                ImGuiInputTextFlags flags = 0, ImGuiInputTextCallback callback = nullptr,
                void* user_data = nullptr);
/// It wraps, and grows with its text.
bool text_box(std::string_view id, std::string& value, int least_rows);
bool number_field(std::string_view id, int& value, int least, int most);
/// Starts a row of a form: the label, then a next item that fills the line.
void form_label(std::string_view label, std::string_view hint = {});

// Layout

/// A padded child window. A size of 0 fills the room left; a negative one leaves that much.
class Panel {
 public:
  explicit Panel(const char* id, ImVec2 size = {}, ImU32 background = color::panel, float padding = 10,
                 ImGuiWindowFlags flags = 0);
  ~Panel();
  Panel(const Panel&) = delete;
  Panel& operator=(const Panel&) = delete;
};

/// Which neighbour of a splitter has the size that it changes.
enum class Side { left, right, above, below };
/// A draggable line, px(1) thick, between two panels; it puts them side by side or one above the other with
/// no gap. `size`, `least` and `most` are at 100% scale, so `size` can be a Settings::number.
void splitter(const char* id, Side side, float& size, float least, float most);

/// Greys out and disables what is drawn while it lives.
class Disabled {
 public:
  explicit Disabled(bool disabled = true) { ImGui::BeginDisabled(disabled); }
  ~Disabled() { ImGui::EndDisabled(); }
  Disabled(const Disabled&) = delete;
  Disabled& operator=(const Disabled&) = delete;
};

/// A centred modal window, shown for as long as it is constructed in each frame. Shortcuts rest meanwhile.
/// `size` is at 100% scale; a height of 0 fits the content.
class Dialog {
 public:
  Dialog(std::string_view title, ImVec2 size);
  ~Dialog();
  Dialog(const Dialog&) = delete;
  Dialog& operator=(const Dialog&) = delete;

  /// So that `if (Dialog dialog{...})` scopes its content.
  explicit operator bool() const { return true; }
  /// Whether this is its first frame, for giving a field the focus.
  bool appearing() const { return appearing_; }
  /// Whether the key was pressed for this dialog, not for one above it nor to open it.
  bool key_pressed(std::string_view shortcut) const;
  /// Whether any dialog is on the screen.
  static bool any_shown();

 private:
  bool appearing_ = false;
};

/// Continues the line so that `width` more pixels end at its right edge.
void align_right(float width);

}  // namespace waydown::ui
