#pragma once

#include "editor/panels/edit/edit_context.hpp"

namespace waydown::ui {

/// The actions on the selection and the view.
void add_edit_actions(EditContext& context);

}  // namespace waydown::ui
