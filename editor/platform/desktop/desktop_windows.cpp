// clang-format off
#include "editor/model/workspace.hpp"  // before the macros of windows.h
// clang-format on
#include <shobjidl.h>
#include <wrl/client.h>

#include <array>

#include "core/base/system/win32.hpp"
#include "editor/platform/desktop/desktop.hpp"

namespace waydown::ui {
namespace {

using Microsoft::WRL::ComPtr;
using Purpose = editor::FileRequest::Purpose;

void list_endings(IFileDialog& dialog, const std::vector<std::string>& endings) {
  std::wstring patterns;
  for (const std::string& ending : endings)
    patterns += (patterns.empty() ? L"*" : L";*") + system::widen(ending);
  const std::array<COMDLG_FILTERSPEC, 2> kinds{
      {{patterns.c_str(), patterns.c_str()}, {L"All files", L"*.*"}}};
  if (!endings.empty()) dialog.SetFileTypes(kinds.size(), kinds.data());
}

std::optional<Path> ask_for_file(const editor::FileRequest& request, Path folder, const std::string& name) {
  ComPtr<IFileDialog> dialog;
  const CLSID kind = request.purpose == Purpose::save ? CLSID_FileSaveDialog : CLSID_FileOpenDialog;
  if (FAILED(::CoCreateInstance(kind, nullptr, CLSCTX_INPROC_SERVER, IID_PPV_ARGS(&dialog))))
    return std::nullopt;
  FILEOPENDIALOGOPTIONS options = FOS_FORCEFILESYSTEM | FOS_NOCHANGEDIR | FOS_PATHMUSTEXIST;
  if (request.purpose == Purpose::open) options |= FOS_FILEMUSTEXIST;
  if (request.purpose == Purpose::folder) options |= FOS_PICKFOLDERS;
  dialog->SetOptions(options);
  dialog->SetTitle(system::widen(request.title).c_str());
  if (request.purpose != Purpose::folder) {
    list_endings(*dialog.Get(), request.endings);
    dialog->SetFileName(system::widen(name).c_str());
  }
  ComPtr<IShellItem> start;
  if (SUCCEEDED(
          ::SHCreateItemFromParsingName(folder.make_preferred().c_str(), nullptr, IID_PPV_ARGS(&start))))
    dialog->SetFolder(start.Get());

  ComPtr<IShellItem> item;
  wchar_t* text = nullptr;
  if (FAILED(dialog->Show(::GetActiveWindow())) || FAILED(dialog->GetResult(&item)) ||
      FAILED(item->GetDisplayName(SIGDN_FILESYSPATH, &text))) {
    return std::nullopt;
  }
  const Path chosen = text;
  ::CoTaskMemFree(text);
  return chosen;
}

}  // namespace

std::string read_font(const std::string& file_name) {
  HRSRC font = ::FindResourceW(nullptr, system::widen(file_name).c_str(), RT_RCDATA);
  if (font == nullptr) return {};
  return {static_cast<const char*>(::LockResource(::LoadResource(nullptr, font))),
          ::SizeofResource(nullptr, font)};
}

bool has_system_file_dialog() { return true; }

std::optional<Path> run_system_file_dialog(const editor::FileRequest& request, const Path& folder,
                                           const std::string& name) {
  [[maybe_unused]] static const HRESULT once = ::CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED);
  return ask_for_file(request, folder, name);
}

}  // namespace waydown::ui
