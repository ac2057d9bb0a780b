#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include <tactus/core/function_ref.hpp>

namespace CLI {  // NOLINT(readability-identifier-naming): the name is CLI11's
class App;
}

namespace tactus::bench {

/// One line of a suite's table, and one object of its JSON.
struct Row {
    std::string name, unit;
    double tactus = 0;
    /// Empty when there is nothing to compare with.
    std::string peer_name;
    double peer = 0;
    bool higher_is_better = false;
};

/// One side of a comparison.
struct Contender {
    std::string name;
    /// The work that is timed.
    std::function<void()> run;
    /// Untimed, before each run.
    std::function<void()> reset;
    /// Untimed, after the last run: a sum over the results, to show that all sides did the same work.
    std::function<double()> checksum;
};

/// Runs the contenders in turn, `rounds` times, and returns the median nanoseconds of each one's run.
/// Throws when checksums differ by more than rounding.
std::vector<double> race(std::span<const Contender> contenders, int rounds);

/// The command line, table and JSON file that all suites share.
class Suite {
public:
    /// Whether `--filter` lets this case run.
    bool wants(std::string_view name) const { return name.contains(filter_); }
    /// `--seed`, for suites with random input.
    std::uint64_t seed() const { return seed_; }
    /// Prints the row and keeps it for `--json`.
    void add(Row row);

    /// A suite's whole `main`. An exception from `body` becomes a message and exit code 1.
    static int main(int argc, char** argv, const std::string& description, FunctionRef<void(Suite&)> body,
                    const std::function<void(CLI::App&)>& add_options = {});

private:
    std::string filter_;
    std::uint64_t seed_ = 1;
    std::vector<Row> rows_;
};

}  // namespace tactus::bench
