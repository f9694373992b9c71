#pragma once

#include <string>
#include <string_view>

#include "core/teaching/course.hpp"

namespace waydown::teaching {

/// One page that plays the course. Its levels have no validation error, and `art_json` is the Art of
/// page/view.js.
std::string page_html(const Course& course, std::string_view art_json, bool dark);

std::string png_data_url(std::string_view png);

}  // namespace waydown::teaching
