#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/import/source.hpp"

namespace waydown::import {

/// Gathers the report, one line for each thing to say, however many subjects it is said of.
class Notes {
 public:
  void begin_level(std::string name) { level_ = std::move(name); }

  void add(const std::string& text, std::string subject = {}) {
    const auto [found, fresh] = index_.try_emplace({level_, text}, notes_.size());
    if (fresh) notes_.push_back({level_, text});
    std::vector<std::string>& subjects = notes_[found->second].subjects;
    if (!subject.empty() && (subjects.empty() || subjects.back() != subject))
      subjects.push_back(std::move(subject));
  }

  /// For what could not be read, and may change a verdict.
  void add_loss(const std::string& text, std::string subject) {
    add(text, std::move(subject));
    notes_[index_.at({level_, text})].loses_meaning = true;
  }

  void add_problem(Severity severity, std::string text) {
    notes_.push_back({level_, std::move(text), {}, severity});
  }

  std::vector<Note> take() { return std::move(notes_); }

 private:
  std::string level_;
  std::vector<Note> notes_;
  std::map<std::pair<std::string, std::string>, std::size_t> index_;
};

}  // namespace waydown::import
