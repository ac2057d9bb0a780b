#include "support/run_program.hpp"

#include <chrono>
#include <csignal>
#include <thread>
#include <utility>

#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tactus::tests {
namespace {

std::string written_to(std::FILE* file) {
    struct stat status{};
    fstat(fileno(file), &status);
    std::string content(status.st_size, '\0');
    content.resize(pread(fileno(file), content.data(), content.size(), 0));
    return content;
}

}  // namespace

RunningProgram::RunningProgram(std::vector<std::string> arguments) {
    std::vector<char*> words(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].data();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(output_), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(errors_), STDERR_FILENO);
    if (posix_spawnp(&id_, words[0], &actions, nullptr, words.data(), environ) != 0) id_ = 0;
    posix_spawn_file_actions_destroy(&actions);
}

RunningProgram::~RunningProgram() {
    signal(SIGKILL);
    wait();
    std::fclose(output_);
    std::fclose(errors_);
}

std::string RunningProgram::line_after(std::string_view words) const {
    for (int tries = 0; tries < 6000 && id_ != 0; ++tries) {
        siginfo_t ended{};
        waitid(P_PID, id_, &ended, WEXITED | WNOHANG | WNOWAIT);
        const std::string all = written_to(output_) + written_to(errors_);
        const std::size_t start = all.find(words), end = all.find('\n', start);
        if (end != std::string::npos) return all.substr(start + words.size(), end - start - words.size());
        if (ended.si_pid != 0) break;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return {};
}

void RunningProgram::signal(int number) const {
    if (id_ != 0) kill(id_, number);
}

Outcome RunningProgram::wait() {
    const pid_t child = std::exchange(id_, 0);
    int status = 0;
    const bool ran = child != 0 && waitpid(child, &status, 0) == child;
    return {ran && WIFEXITED(status) ? WEXITSTATUS(status) : -1, written_to(output_), written_to(errors_)};
}

}  // namespace tactus::tests
