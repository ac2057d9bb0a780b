#include <array>
#include <csignal>
#include <cstdio>
#include <utility>

#include <tactus/assets/import/cook.hpp>
#include <tactus/assets/pack.hpp>
#include <tactus/core/log.hpp>
#include <tactus/core/workers.hpp>

#include "commands.hpp"

namespace tactus::tools {
namespace {

constexpr const char* pack_usage = R"(usage: tactus pack DIR [--output FILE]
       tactus pack --check FILE
Cooks all the files under DIR into one pack, redoing only those that have changed.
  --output FILE   where the pack goes; DIR.pack by default
  --check FILE    load everything in a pack, and list it
)";

volatile std::sig_atomic_t cooking_stopped = 0;

int pack_failed(const Error& error) {
    Log().error("{}", error.message);
    return failure;
}

int check_pack(const std::filesystem::path& file) {
    const auto opened = Pack::open(file);
    if (!opened) return pack_failed(opened.error());
    const Pack& pack = **opened;
    if (const Result<> checked = pack.check(); !checked) return pack_failed(checked.error());
    for (const Pack::Entry& entry : pack.entries()) {
        std::uint64_t size = 0;
        for (const std::uint32_t piece : entry.pieces) size += pack.pieces()[piece].size;
        const char* kind = std::array{"file", "model", "image", "sound"}[std::to_underlying(entry.kind)];
        std::puts(text("{:<6}{:>12}  {:?}", kind, size, entry.path).c_str());
    }
    std::puts(text("{}: all {} assets are sound", pack.name(), pack.entries().size()).c_str());
    return success;
}

int cook_folder(const std::filesystem::path& folder, std::filesystem::path file) {
    if (file.empty()) {
        std::error_code ignored;
        file = (std::filesystem::absolute(folder, ignored) / "").lexically_normal().parent_path() += ".pack";
    }
    // The first signal stops it in order, which removes the draft.
    for (const int number : {SIGINT, SIGTERM}) {
        std::signal(number, [](int caught) {
            cooking_stopped = 1;
            std::signal(caught, SIG_DFL);
        });
    }
    const auto progress = [](std::string_view path, std::size_t number, std::size_t count) {
        std::fputs(text("[{}/{}] {}\n", number, count, path).c_str(), stderr);
        return cooking_stopped == 0;
    };
    Workers workers;
    const Result<CookSummary> summary = cook_pack(folder, file, workers, Log(), {.progress = progress});
    if (!summary) return pack_failed(summary.error());
    std::puts(text("{}: {} cooked, {} unchanged, {:.2f} MB", file.string(), summary->cooked, summary->unchanged,
                   static_cast<double>(summary->pack_bytes) / 1e6)
                  .c_str());
    return success;
}

}  // namespace

int pack(int argc, char** argv) {
    std::string_view path, output;
    bool check = false;
    for (int i = 1; i < argc; ++i) {
        const std::string_view argument = argv[i];
        if (asks_for_help(argument)) return print(pack_usage);
        if (argument == "--check") {
            check = true;
        } else if (argument == "--output" || argument == "-o") {
            if (++i == argc) return misused("pack", "--output needs a file", pack_usage);
            output = argv[i];
        } else if (argument.starts_with('-') || !path.empty()) {
            return misused("pack", text("'{}' was not expected", argument), pack_usage);
        } else {
            path = argument;
        }
    }
    if (path.empty()) return misused("pack", check ? "name a pack" : "name a folder", pack_usage);
    if (check && !output.empty()) return misused("pack", "--check writes nothing, so it takes no --output", pack_usage);
    return check ? check_pack(path) : cook_folder(path, output);
}

}  // namespace tactus::tools
