#include "support/run_program.hpp"

#include <cstdio>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tactus::tests {
namespace {

std::string read_and_close(std::FILE* file) {
    std::string content(lseek(fileno(file), 0, SEEK_END), '\0');
    content.resize(pread(fileno(file), content.data(), content.size(), 0));
    std::fclose(file);
    return content;
}

}  // namespace

Outcome run_program(std::vector<std::string> arguments) {
    std::vector<char*> words(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].data();
    std::FILE *output = std::tmpfile(), *errors = std::tmpfile();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(errors), STDERR_FILENO);
    pid_t child = 0;
    int status = 0;
    const bool ran = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ) == 0 &&
                     waitpid(child, &status, 0) == child;
    posix_spawn_file_actions_destroy(&actions);
    return {ran && WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_and_close(output), read_and_close(errors)};
}

}  // namespace tactus::tests
