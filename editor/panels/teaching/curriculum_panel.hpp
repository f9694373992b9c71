#pragma once

#include "editor/model/teaching/live_curriculum.hpp"
#include "editor/model/workspace.hpp"

namespace waydown::ui {

/// Levels against mechanics, and what needs the designer's attention.
class CurriculumPanel {
 public:
  explicit CurriculumPanel(editor::Workspace& workspace);

  void draw();
  void draw_status() const;

 private:
  void draw_table();
  void draw_level(std::size_t level);
  void draw_cell(const teaching::MechanicRow& row, std::size_t level);
  void draw_findings();
  void describe_for_tests() const;

  editor::Workspace& workspace_;
  editor::LiveCurriculum curriculum_;
};

}  // namespace waydown::ui
