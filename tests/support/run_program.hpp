#pragma once

#include <cstdio>
#include <string>
#include <vector>

namespace tactus::tests {

struct Outcome {
    /// -1 if a signal ended it.
    int exit_code;
    std::string output, errors;
};

/// The first of `arguments`, running beside the caller, with no shell in between. It is killed if it is not waited for.
class RunningProgram {
public:
    explicit RunningProgram(std::vector<std::string> arguments);
    RunningProgram(const RunningProgram&) = delete;
    ~RunningProgram();

    int id() const { return id_; }
    /// Waits for a whole line of its output or errors that has `words`, and returns what follows them. It is empty if
    /// the program ends first, or after a minute.
    std::string line_after(std::string_view words) const;
    void signal(int number) const;
    Outcome wait();

private:
    std::FILE *output_ = std::tmpfile(), *errors_ = std::tmpfile();
    int id_ = 0;
};

inline Outcome run_program(std::vector<std::string> arguments) { return RunningProgram(std::move(arguments)).wait(); }

}  // namespace tactus::tests
