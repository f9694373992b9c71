#include "editor/model/proof/proof_rows.hpp"

#include <algorithm>

namespace waydown::editor {

std::vector<Problem> warnings_without_monsters(const proof::Proof& proof) {
  std::vector<Problem> warnings;
  for (const proof::Proof& calm : proof.without_monsters) {
    for (Problem finding : calm.findings) {
      const auto is_same = [&](const Problem& real) {
        return real.kind == finding.kind && real.object == finding.object &&
               real.mechanic == finding.mechanic;
      };
      if (std::ranges::any_of(proof.findings, is_same)) continue;
      finding.severity = Severity::warning;
      finding.message = "Without moving monsters: " + finding.message;
      warnings.push_back(std::move(finding));
    }
  }
  return warnings;
}

std::vector<Problem> proof_rows(const proof::Proof& proof) {
  std::vector<Problem> rows = proof.findings;
  if (proof.unknown.empty()) return rows;
  rows.push_back(
      {.kind = "unknown", .severity = Severity::warning, .message = "Not proved. " + proof.unknown});
  for (const proof::Cause& cause : proof.causes) {
    if (cause.advice.empty() && !cause.fix) continue;
    rows.push_back({.kind = "unknown-cause",
                    .severity = Severity::warning,
                    .object = cause.objects.empty() ? "" : cause.objects.front(),
                    .message = "The proof is hard because " + cause.text + ". " + cause.advice,
                    .fix = cause.fix});
  }
  for (Problem& warning : warnings_without_monsters(proof)) {
    warning.moves.reset();  // They are a play of another level.
    rows.push_back(std::move(warning));
  }
  return rows;
}

}  // namespace waydown::editor
