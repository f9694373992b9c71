#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

#include "core/base/files.hpp"

/// Files, folders and processes, where the standard library falls short. Each system has its sources in
/// system/.
namespace waydown::system {

/// The steps of save_file(). A device or a pipe, which cannot be replaced, is written in place.
std::error_code replace_file(const Path& file, std::string_view bytes,
                             const std::function<void(SaveStage)>& on_stage);

/// As finely as the file system keeps it, which MinGW's last_write_time() does not. None if there is no file.
std::optional<std::filesystem::file_time_type> time_written(const Path& file);

/// One spelling for an absolute path, whose end need not exist: links are followed, and on Windows the
/// letters have the case that they have on disk. It is for comparing.
Path true_path(const Path& path);

/// The value of an environment variable; empty when it is not set.
std::string environment(const char* name);

Path home_folder();
/// Waydown's folder for settings. It may not exist yet.
Path config_folder();
/// Waydown's folder for recovery files. It may not exist yet.
Path state_folder();
/// Makes a folder and those above it, the new ones for the user alone. Writing there will report a failure.
void make_private_folder(const Path& folder);

/// Starts a program and does not wait for it. No shell sees the arguments.
Result<> start_program(const std::vector<std::string>& arguments);
/// Whether a program of this name is on the search path.
bool has_program(const std::string& name);

std::int64_t process_id();
/// Lets other threads go before the calling one when cores are short.
void lower_thread_priority();

/// Locks a file, making it if need be, until the result is dropped or the process ends in any way.
/// Null when someone else holds it or it cannot be made.
std::shared_ptr<void> try_lock(const Path& file);

/// The first call of a program. It readies the standard streams, and the handling of signals.
void prepare_process();
/// Writes a line to standard error, or shows it in a box if the program has none.
void tell_user(const std::string& line);
bool stderr_is_terminal();
/// Makes Ctrl+C set the flag that interrupted() reads. A second Ctrl+C ends the program.
void catch_interrupt();
/// The same for every request to stop: Ctrl+C, a closed terminal and `kill`.
void catch_stop_requests();
bool interrupted();
/// Ends the program as the request that was caught would have, if there was one.
void obey_stop_request();

/// Ends the connections that others have made to this process's `port`, so that no thread waits on them.
void hang_up_connections(int port);

/// The machine's memory in bytes.
std::uint64_t physical_memory();

}  // namespace waydown::system
