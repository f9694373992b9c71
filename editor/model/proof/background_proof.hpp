#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

#include "core/proof/proof.hpp"
#include "editor/model/document.hpp"

namespace waydown::editor {

enum class Verdict { proving, proved, broken, unknown };
/// `proof` is null while it is proving.
Verdict verdict_of(const proof::Proof* proof);

/// Proves a snapshot of the level on another thread after each edit. No call waits for that thread but the
/// destructor, and a proof of any other revision is never shown.
class BackgroundProof {
 public:
  struct Limits {
    std::size_t states = 0;
    std::size_t bytes = 0;
    std::chrono::seconds time{};

    /// For a proof that begins now.
    proof::Options options(std::function<bool(std::size_t)> go_on) const;
  };
  /// What a proof that nobody asked for may take, and one that the designer did ask for.
  static constexpr Limits light = {3'000'000, std::size_t{256} << 20, std::chrono::seconds(5)};
  static constexpr Limits full = {proof::default_max_states, std::size_t{2} << 30, std::chrono::hours(1)};

  /// `wake` is called from the other thread when update() has something to take.
  explicit BackgroundProof(std::function<void()> wake = {}, Limits after_edit = light);
  BackgroundProof(const BackgroundProof&) = delete;
  BackgroundProof& operator=(const BackgroundProof&) = delete;
  ~BackgroundProof();

  /// Call it each frame. It follows the committed level, so a drag starts one proof and not hundreds.
  void update(const Document& document, const proof::Curriculum& curriculum = {});
  /// In place of update(), while it is not yet known what the earlier levels teach.
  void wait();

  Verdict verdict() const { return verdict_of(result()); }
  /// Null while it is proving.
  const proof::Proof* result() const { return current_.proof.get(); }
  const std::shared_ptr<const proof::Proof>& shared_result() const { return current_.proof; }
  /// Whether result() has every verdict, and shorter moves may still follow.
  bool shortening() const { return current_.shortening; }
  std::size_t states_so_far() const { return states_; }

  /// Ends the running proof, which then gives what it has found.
  void cancel() { cancelled_ = ticket_.load(); }
  /// Whether the proof stopped short, and the full budget might finish it.
  bool can_search_further() const;
  void search_further(const Document& document) { start(document, full, true); }

 private:
  struct Job {
    Level level;
    std::uint64_t revision = 0;
    std::uint64_t ticket = 0;
    proof::Curriculum curriculum;
    Limits limits;
    bool in_full = false;
    bool has_goal = true;
  };
  struct Done {
    std::uint64_t revision = 0;
    std::uint64_t ticket = 0;
    bool in_full = false;
    std::shared_ptr<const proof::Proof> proof;
    proof::Curriculum curriculum;
    bool shortening = false;
  };

  void start(const Document& document, Limits limits, bool in_full);
  void work();
  void prove(const Job& job);
  void hand_in(const Job& job, proof::Proof proof, bool shortening);

  std::function<void()> wake_;
  Limits after_edit_;
  Done current_;
  std::deque<Done> recent_;  ///< newest first, so that undo and a change of level answer at once

  /// Numbers the proof that is wanted. One with another number gives up.
  std::atomic<std::uint64_t> ticket_ = 0;
  std::atomic<std::uint64_t> cancelled_ = 0;
  std::atomic<std::size_t> states_ = 0;
  std::mutex mutex_;  ///< guards the three below, and is never held during a proof
  std::optional<Job> waiting_;
  std::optional<Done> finished_;
  bool closing_ = false;
  std::condition_variable work_to_do_;
  std::thread worker_;
};

}  // namespace waydown::editor
