#include "common/suite.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <optional>

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include <tactus/core/error.hpp>

namespace tactus::bench {
namespace {

std::optional<double> speedup(const Row& row) {
    const double ratio = row.higher_is_better ? row.tactus / row.peer : row.peer / row.tactus;
    if (row.peer_name.empty() || !std::isfinite(ratio)) return std::nullopt;
    return ratio;
}

void compare_checksums(std::span<const Contender> contenders) {
    if (!contenders.front().checksum) return;
    const double expected = contenders.front().checksum();
    for (const Contender& other : contenders.subspan(1)) {
        const double sum = other.checksum();
        if (std::abs(sum - expected) <= 1e-4 * std::abs(expected)) continue;
        throw std::runtime_error(text("{} and {} did different work: checksums {} and {}", contenders.front().name,
                                      other.name, expected, sum));
    }
}

void write_json(const std::string& path, std::span<const Row> rows) {
    nlohmann::ordered_json list = nlohmann::ordered_json::array();
    for (const Row& row : rows) {
        nlohmann::ordered_json& object = list.emplace_back();
        object = {{"case", row.name}, {"unit", row.unit},     {"tactus", row.tactus},
                  {"peer", nullptr},  {"peer_name", nullptr}, {"speedup", nullptr}};
        if (!row.peer_name.empty()) object.update({{"peer", row.peer}, {"peer_name", row.peer_name}});
        if (const auto ratio = speedup(row)) object["speedup"] = *ratio;
    }
    if (!(std::ofstream(path) << list.dump(2) << '\n' << std::flush)) {
        throw std::runtime_error(text("{}: cannot be written", path));
    }
}

}  // namespace

std::vector<double> race(std::span<const Contender> contenders, int rounds) {
    std::vector<std::vector<double>> times(contenders.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < contenders.size(); ++i) {
            if (contenders[i].reset) contenders[i].reset();
            const auto start = std::chrono::steady_clock::now();
            contenders[i].run();
            times[i].push_back(
                std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count());
        }
    }
    compare_checksums(contenders);
    std::vector<double> medians;
    for (std::vector<double>& samples : times) {
        std::ranges::sort(samples);
        medians.push_back(samples[samples.size() / 2]);
    }
    return medians;
}

void Suite::add(Row row) {
    std::string line = text("{:<62} {:>10.3f} {:<10}", row.name, row.tactus, row.unit);
    if (!row.peer_name.empty()) line += text(" {:>10.3f} {:<28}", row.peer, row.peer_name);
    if (const auto ratio = speedup(row)) line += text(" {:>6.2f}x", *ratio);
    if (rows_.empty())
        std::puts(text("{:<62} {:>10} {:<10} {:>10} {:<28} {}", "case", "tactus", "", "peer", "", "speedup").c_str());
    std::puts(line.c_str());
    std::fflush(stdout);
    rows_.push_back(std::move(row));
}

int Suite::main(int argc, char** argv, const std::string& description, FunctionRef<void(Suite&)> body,
                const std::function<void(CLI::App&)>& add_options) {
    Suite suite;
    std::string json_path;
    CLI::App command(description);
    command.add_option("--json", json_path, "Also write the results to this file");
    command.add_option("--filter", suite.filter_, "Run only the cases whose names contain this");
    command.add_option("--seed", suite.seed_, "The first seed of random input");
    if (add_options) add_options(command);
    try {
        command.parse(argc, argv);
        body(suite);
        if (!json_path.empty()) write_json(json_path, suite.rows_);
        return 0;
    } catch (const CLI::ParseError& error) {
        return command.exit(error) == 0 ? 0 : 2;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}

}  // namespace tactus::bench
