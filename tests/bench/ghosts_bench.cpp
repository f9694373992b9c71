// Links: nlohmann_json::nlohmann_json
// The peer of ghosts_bench.py: parses each line of a file with nlohmann's DOM, and keeps nothing.
#include <fstream>
#include <nlohmann/json.hpp>
#include <string>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  std::ifstream file(argv[1]);
  std::size_t fields = 0;
  for (std::string line; std::getline(file, line);) fields += nlohmann::json::parse(line).size();
  return fields > 0 ? 0 : 1;
}
