// A match of the arena between real processes, and a relay under load. All of it is on loopback.
#include <list>

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include <tactus/os/environment.hpp>

#include "common/suite.hpp"
#include "relay_load.hpp"
#include "support/run_program.hpp"
#include "support/scratch_folder.hpp"

namespace tactus::bench {
namespace {

struct Options {
    int match_seconds = 60, relay_seconds = 60, rooms = 200;
    std::string size = "1920x1080";
};

std::string beside_this(const char* name) { return os::program_file().replace_filename(name).string(); }

std::string address_of(const tests::RunningProgram& relay) {
    std::string address = relay.line_after("listening on ");
    if (address.empty()) throw std::runtime_error("the relay did not start");
    return address;
}

void measure_match(Suite& suite, const Options& options) {
    const tests::RunningProgram relay({beside_this("tactus"), "relay", "--port=0"});
    const tests::ScratchFolder folder;
    std::list<tests::RunningProgram> games;
    // The four share one GPU, which players do not, so only the first draws at the full size.
    for (int player = 0; player < 4; ++player) {
        games.emplace_back(std::vector<std::string>{
            beside_this("arena"), "--relay=" + address_of(relay), "--room=bench", "--players=4", "--bot",
            "--crates=196", "--lag=100", "--headless", "--threads=4", "--target-fps=60",
            "--size=" + (player == 0 ? options.size : "320x180"), text("--ticks={}", 60 * options.match_seconds),
            "--report=" + folder / std::to_string(player)});
    }
    std::vector<nlohmann::json> reports;
    for (tests::RunningProgram& game : games) {
        if (const tests::Outcome outcome = game.wait(); outcome.exit_code != 0)
            throw std::runtime_error(outcome.errors);
        reports.push_back(nlohmann::json::parse(tests::read_file(folder / std::to_string(reports.size()))));
        if (reports.back()["state_hash"] != reports.front()["state_hash"])
            throw std::runtime_error("the hashes differ");
    }
    const auto add_worst = [&](const char* name, const char* unit, double (*of)(const nlohmann::json&)) {
        double worst = 0;
        for (const nlohmann::json& report : reports) worst = std::max(worst, of(report));
        suite.add({text("match of 4, 200 bodies, 100 ms: {}", name), unit, worst});
    };
    using Report = const nlohmann::json&;
    add_worst("late frames", "%",
              [](Report it) { return 100 * it["late_frames_at_target"].get<double>() / it["frames"].get<double>(); });
    add_worst("CPU time, p99", "ms", [](Report it) { return it["cpu_ms"]["p99"].get<double>(); });
    add_worst("sent", "kB/s", [](Report it) { return it["gauges"]["bytes_sent_a_second"].get<double>() / 1000; });
    add_worst("received", "kB/s",
              [](Report it) { return it["gauges"]["bytes_received_a_second"].get<double>() / 1000; });
    add_worst("ping", "ms", [](Report it) { return it["gauges"]["ping_ms"].get<double>(); });
    add_worst("input delay", "ticks", [](Report it) { return it["gauges"]["input_delay"].get<double>(); });
    add_worst("ticks run again, for each", "ticks",
              [](Report it) { return it["gauges"]["repeated_ticks"].get<double>() / it["ticks"].get<double>(); });
    add_worst("late inputs", "%",
              [](Report it) { return 100 * it["gauges"]["late_inputs"].get<double>() / it["ticks"].get<double>(); });
}

/// A number of one of a process's files, by its place.
double number_in(int process, const char* file, int place) {
    std::ifstream stream(text("/proc/{}/{}", process, file));
    std::string word;
    for (; place >= 0; --place) stream >> word;
    return std::stod(word);
}

void measure_relay(Suite& suite, const Options& options) {
    os::allow_many_open_files();
    const tests::RunningProgram relay({beside_this("tactus"), "relay", "--port=0"});
    const auto added_ms = std::make_unique<Histogram>();
    std::vector<double> megabytes, cpu_seconds;
    const double lacking = load_relay(
        net::Address::parse(address_of(relay)).value(), options.rooms, options.relay_seconds, *added_ms, [&](int) {
            megabytes.push_back(number_in(relay.id(), "statm", 1) * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1e6);
            cpu_seconds.push_back((number_in(relay.id(), "stat", 13) + number_in(relay.id(), "stat", 14)) /
                                  static_cast<double>(sysconf(_SC_CLK_TCK)));
        });
    const auto add = [&](const std::string& name, const char* unit, double value) {
        suite.add({text("relay of {} rooms of 4: {}", options.rooms, name), unit, value});
    };
    add("added, p50", "ms", added_ms->percentile(0.5));
    add("added, p99", "ms", added_ms->percentile(0.99));
    add("frames that lacked input", "%", 100 * lacking);
    add("share of a core", "%",
        100 * (cpu_seconds.back() - cpu_seconds.front()) / static_cast<double>(cpu_seconds.size() - 1));
    // By then each room has all the frames that it keeps.
    const std::size_t full = std::min<std::size_t>(40, megabytes.size() - 1);
    add(text("memory after {} s", full), "MB", megabytes[full]);
    add("memory at the end", "MB", megabytes.back());
}

}  // namespace
}  // namespace tactus::bench

int main(int argc, char** argv) {
    using namespace tactus::bench;
    Options options;
    const auto run = [&](Suite& suite) {
        if (suite.wants("match")) measure_match(suite, options);
        if (suite.wants("relay")) measure_relay(suite, options);
    };
    return Suite::main(argc, argv, "A match online, and a relay under load", run, [&](CLI::App& app) {
        app.add_option("--match-seconds", options.match_seconds)->check(CLI::Range(2, 3600));
        app.add_option("--relay-seconds", options.relay_seconds)->check(CLI::Range(4, 86'400));
        app.add_option("--rooms", options.rooms)->check(CLI::Range(1, 400));
        app.add_option("--size", options.size, "Of the first player's picture");
    });
}
