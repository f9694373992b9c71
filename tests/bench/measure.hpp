#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

/// What a NAME_bench.cpp needs to print its rows for tests/bench/run. measure.py is the same for Python.
namespace waydown::bench {

struct Row {
  std::string name;
  std::optional<double> target;  ///< The highest ratio that meets it. With no peer, the highest figure.
  std::string unit = "ns";       ///< Of the samples. Nanoseconds are printed in a unit that suits them.
  int rounds = 21;
};

/// Does the work once and returns what it cost.
using Sampler = std::function<double()>;

struct Peer {
  std::string name;
  Sampler sample;
};

/// Samples ours and the peers in turn, so that noise hits all alike, after one round to warm up. Prints our
/// median against the lowest of theirs.
void compare(const Row& row, const Sampler& ours, const std::vector<Peer>& peers);
/// Prints figures that were found another way.
void report(const Row& row, double ours, const std::string& peer = {}, double theirs = 0);
void skip(const std::string& name, const std::string& reason);

double median(std::vector<double> samples);

/// The time of one call of `work`, as the mean of `calls` calls.
template <class Work>
double nanoseconds(Work work, int calls = 1) {
  const auto start = std::chrono::steady_clock::now();
  for (int call = 0; call < calls; ++call) work();
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count() / calls;
}

/// Ends the program when the work that was timed gave a wrong result.
void require(bool condition, const std::string& what);

}  // namespace waydown::bench
