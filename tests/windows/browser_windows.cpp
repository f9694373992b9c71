// Stands in for Edge. It passes its debugging pipes on to the test that listens at $BROWSER_PORT on loopback,
// which has a real Chromium at the other end. It does not quit when its pipe closes, like a browser that
// hangs.

#include <winsock2.h>

#include <array>
#include <cstdlib>
#include <cwchar>
#include <thread>

int wmain(int argc, wchar_t** argv) {
  ULONG commands = 0;
  ULONG answers = 0;
  for (int i = 1; i < argc; ++i)
    std::swscanf(argv[i], L"--remote-debugging-io-pipes=%lu,%lu", &commands, &answers);

  WSADATA ignored;
  WSAStartup(MAKEWORD(2, 2), &ignored);
  const SOCKET test = socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(std::atoi(std::getenv("BROWSER_PORT")))};
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  if (connect(test, reinterpret_cast<sockaddr*>(&address), sizeof address) != 0) return 1;

  std::thread([&] {
    std::array<char, 4096> block{};
    for (DWORD count = 0; ReadFile(ULongToHandle(commands), block.data(), block.size(), &count, nullptr);)
      send(test, block.data(), static_cast<int>(count), 0);
  }).detach();
  std::array<char, 4096> block{};
  DWORD written = 0;
  for (int count = 0; (count = recv(test, block.data(), block.size(), 0)) > 0;)
    WriteFile(ULongToHandle(answers), block.data(), count, &written, nullptr);
  return 0;
}
