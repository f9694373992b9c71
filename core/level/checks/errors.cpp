#include <array>
#include <iterator>

#include "core/level/checks/checks.hpp"
#include "core/level/prefetch.hpp"

namespace waydown::checks {

void find_errors(Survey& survey) {
  static constexpr std::array makers = {ids,    start,    room_references, teachers, object_references,
                                        places, overlaps, actions,         values,   claims};
  std::array<ObjectCheck, makers.size()> checks;
  std::array<std::vector<Problem>, makers.size()> found;
  const auto for_each_check = [&](auto step) {
    for (std::size_t check = 0; check < checks.size(); ++check) {
      step(check);
      if (survey.problems.empty()) continue;
      std::ranges::move(survey.problems, std::back_inserter(found[check]));
      survey.problems.clear();
    }
  };

  for_each_check([&](std::size_t check) { checks[check] = makers[check](survey); });
  for (std::size_t i = 0; i < survey.level.objects.size(); ++i) {
    prefetch_after(survey.level.objects, i);
    for_each_check([&](std::size_t check) { checks[check].each(i); });
  }
  for_each_check([&](std::size_t check) { checks[check].at_end(); });
  // The errors come check by check.
  for (std::vector<Problem>& list : found) std::ranges::move(list, std::back_inserter(survey.problems));
}

}  // namespace waydown::checks
