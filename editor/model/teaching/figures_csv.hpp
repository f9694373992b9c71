#pragma once

#include <string>

#include "core/teaching/playtest/report.hpp"

namespace waydown::editor {

std::string figures_csv(const teaching::Playtests& playtests, teaching::Figures which);

}  // namespace waydown::editor
