#include "tests/bench/measure.hpp"

#include <algorithm>
#include <cstdlib>
#include <iomanip>
#include <iostream>

namespace waydown::bench {

double median(std::vector<double> samples) {
  std::ranges::sort(samples);
  return (samples.at((samples.size() - 1) / 2) + samples.at(samples.size() / 2)) / 2;
}

void compare(const Row& row, const Sampler& ours, const std::vector<Peer>& peers) {
  ours();
  for (const Peer& peer : peers) peer.sample();
  std::vector<double> our_samples;
  std::vector<std::vector<double>> their_samples(peers.size());
  for (int round = 0; round < row.rounds; ++round) {
    our_samples.push_back(ours());
    for (std::size_t peer = 0; peer < peers.size(); ++peer)
      their_samples[peer].push_back(peers[peer].sample());
  }
  if (peers.empty()) return report(row, median(our_samples));
  const auto best = std::ranges::min_element(their_samples, {}, median);
  report(row, median(our_samples), peers[best - their_samples.begin()].name, median(*best));
}

void report(const Row& row, double ours, const std::string& peer, double theirs) {
  std::cout << R"({"name":)" << std::quoted(row.name) << R"(,"unit":)" << std::quoted(row.unit)
            << R"(,"ours":)" << ours;
  if (!peer.empty()) std::cout << R"(,"peer":)" << std::quoted(peer) << R"(,"theirs":)" << theirs;
  if (row.target) std::cout << R"(,"target":)" << *row.target;
  std::cout << "}\n" << std::flush;
}

void skip(const std::string& name, const std::string& reason) {
  std::cout << R"({"name":)" << std::quoted(name) << R"(,"skipped":)" << std::quoted(reason) << "}\n";
}

void require(bool condition, const std::string& what) {
  if (condition) return;
  std::cerr << "not true: " << what << '\n';
  std::exit(1);
}

}  // namespace waydown::bench
