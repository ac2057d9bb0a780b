#include <atomic>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <thread>

#include <tactus/net/protocol.hpp>
#include <tactus/os/environment.hpp>
#include <tactus/sockets/relay.hpp>

#include "commands.hpp"

namespace tactus::tools {
namespace {

constexpr const char* relay_usage = R"(usage: tactus relay [flags]
Passes input between the players of any game, until it is interrupted. Its first line has its address.
  --port N          for both TCP and UDP; 7777 by default, and 0 picks a free one
  --listen ADDRESS  127.0.0.1 by default; 0.0.0.0 lets other machines in
  --prefix LETTERS  what the codes of its rooms start with, for a proxy to tell relays apart
  --rooms N         the most at a time; 1024 by default
  --connections N   the most at a time; 4096 by default
)";

std::atomic<bool> relay_interrupted = false;

template <class Number>
Result<> read_count(std::string_view flag, std::string_view word, Number least, Number& number) {
    const char* end = std::to_address(word.end());
    if (std::from_chars(std::to_address(word.begin()), end, number) == std::from_chars_result{end, std::errc{}} &&
        number >= least)
        return {};
    return fail("{}: '{}' is not a whole number from {} to {}", flag, word, least, std::numeric_limits<Number>::max());
}

Result<> read_relay_flag(std::string_view flag, std::string_view word, net::Relay::Settings& settings) {
    constexpr std::size_t longest_prefix = 8;
    if (flag == "--port") return read_count(flag, word, std::uint16_t{0}, settings.port);
    if (flag == "--rooms") return read_count(flag, word, std::size_t{1}, settings.most_rooms);
    if (flag == "--connections") return read_count(flag, word, std::size_t{1}, settings.most_connections);
    if (flag == "--listen") {
        settings.host = word;
        return {};
    }
    if (flag != "--prefix") return fail("there is no flag {}", flag);
    settings.code_prefix = net::room_code(word).value_or("");
    if (!settings.code_prefix.empty() && word.size() <= longest_prefix) return {};
    return fail("--prefix: '{}' is not 1 to {} letters and digits", word, longest_prefix);
}

}  // namespace

int relay(int argc, char** argv) {
    net::Relay::Settings settings{.port = 7777};
    for (int next = 1; next < argc; ++next) {
        const std::string_view argument = argv[next], flag = argument.substr(0, argument.find('='));
        if (asks_for_help(flag)) return print(relay_usage);
        const std::string_view word = flag != argument ? argument.substr(flag.size() + 1)
                                      : ++next < argc  ? argv[next]
                                                       : "";
        if (const Result<> read = read_relay_flag(flag, word, settings); !read)
            return misused("relay", read.error().message, relay_usage);
    }
    for (const int number : {SIGINT, SIGTERM}) std::signal(number, [](int) { relay_interrupted = true; });
    os::allow_many_open_files();
    const Result<std::unique_ptr<net::Relay>> started = net::Relay::start(settings);
    if (!started) {
        std::fprintf(stderr, "tactus relay: %s\n", started.error().message.c_str());
        return failure;
    }
    std::printf("listening on %s\n", (*started)->address().url().c_str());
    std::fflush(stdout);
    while (!relay_interrupted) std::this_thread::sleep_for(std::chrono::milliseconds(50));
    return success;
}

}  // namespace tactus::tools
