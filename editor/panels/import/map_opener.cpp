#include "editor/panels/import/map_opener.hpp"

#include <fmt/format.h>

#include "editor/model/files/opening.hpp"
#include "editor/model/files/saving.hpp"
#include "editor/model/import/map_session.hpp"
#include "editor/panels/widgets/widgets.hpp"
#include "editor/platform/frames.hpp"

namespace waydown::ui {

MapOpener::MapOpener(editor::Workspace& workspace) : workspace_(workspace) {
  workspace.openers[editor::FileKind::map] = [this](const Path& file) {
    file_ = editor::lasting_path(file);
    reader_ = std::make_unique<editor::MapReader>(file_, std::vector<Path>(), request_frame);
  };
}

void MapOpener::update() {
  if (const std::shared_ptr<editor::MapSession> session = workspace_.project.map) {
    session->wake = request_frame;
    session->update(workspace_);
  }
  if (reader_ == nullptr || !reader_->finished()) return;
  const editor::MapReading reading = reader_->take();
  reader_.reset();
  if (!reading.map) return workspace_.report(reading.map.error());
  editor::confirm_closing(workspace_, [&workspace = workspace_, reading] {
    editor::take_up(workspace, editor::MapSession::project_of(reading));
  });
}

void MapOpener::draw() {
  if (reader_ == nullptr) return;
  const Dialog dialog("Opening " + to_utf8(file_.filename()), {420, 0});
  draw_reading_progress(*reader_);
  if (button("Cancel") || dialog.key_pressed("Escape")) reader_.reset();
}

void draw_reading_progress(const editor::MapReader& reader) {
  const std::size_t all = reader.maps_in_all();
  text(all > 1 ? fmt::format("Reading map {} of {}", reader.maps_read() + 1, all) : "Reading the map",
       color::dim);
  ImGui::PushStyleColor(ImGuiCol_PlotHistogram, color::accent);
  ImGui::ProgressBar(all == 0 ? 0 : static_cast<float>(reader.maps_read()) / static_cast<float>(all),
                     {-1, px(4)}, "");
  ImGui::PopStyleColor();
}

}  // namespace waydown::ui
