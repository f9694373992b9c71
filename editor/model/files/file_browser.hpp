#pragma once

#include <optional>
#include <string>
#include <vector>

#include "editor/model/workspace.hpp"

namespace waydown::editor {

/// The file dialog without its looks: a folder's listing, and what a typed name means.
class FileBrowser {
 public:
  struct Entry {
    std::string name;
    bool is_folder = false;
    std::uintmax_t size = 0;
  };

  /// Starts in the suggestion's folder if it has one, else in `folder`.
  FileBrowser(FileRequest request, const Path& folder);

  const FileRequest& request() const { return request_; }
  const Path& folder() const { return folder_; }
  /// Folders first, then the files with a wanted ending. Hidden ones are left out.
  const std::vector<Entry>& entries() const { return entries_; }
  /// Why the last step did not work; empty when it did.
  const std::string& complaint() const { return complaint_; }

  /// What the user has typed or clicked: a name, or a relative, absolute or ~ path.
  std::string name;

  void enter(const Path& folder);
  /// Makes the folder that `name` names, and enters it.
  void make_folder();
  /// Acts on `name`: enters it if it is a folder, else gives the file that was chosen, or complains.
  std::optional<Path> accept();

 private:
  Path typed_path() const;
  bool has_wanted_ending(const std::string& file_name) const;

  FileRequest request_;
  Path folder_;
  std::vector<Entry> entries_;
  std::string complaint_;
};

}  // namespace waydown::editor
