// Gives libFuzzer the target that TACTUS_FUZZ_TARGET names.

#include <algorithm>
#include <cstdint>
#include <span>

#include "support/scratch_folder.hpp"
#include "target.hpp"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chooses the names
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

/// `--seeds=FOLDER` writes the seeds there first. libFuzzer passes over flags that have two dashes.
int LLVMFuzzerInitialize(int* count, char*** arguments) {
    constexpr std::string_view flag = "--seeds=";
    for (const std::string_view argument : std::span(*arguments, *count)) {
        if (!argument.starts_with(flag)) continue;
        const std::filesystem::path folder = argument.substr(flag.size());
        for (int index = 0; const std::string& seed : tactus::fuzz::TACTUS_FUZZ_TARGET().seeds()) {
            tactus::tests::write_file(folder / tactus::text("seed-{}", index++), seed);
        }
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const tactus::Result<> read = tactus::fuzz::TACTUS_FUZZ_TARGET().read({reinterpret_cast<const char*>(data), size});
    tactus::fuzz::require(read || !read.error().message.empty());
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
    const auto scramble = [&](std::string& bytes) {
        if (bytes.size() > most) return;
        const std::size_t used = bytes.size();
        bytes.resize(std::min(most, used + 256));
        bytes.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(bytes.data()), used, bytes.size()));
    };
    tactus::fuzz::Dice dice{std::minstd_rand(seed), scramble};
    std::string file(reinterpret_cast<const char*>(data), size);
    tactus::fuzz::TACTUS_FUZZ_TARGET().mutate(file, dice);
    return file.copy(reinterpret_cast<char*>(data), most);
}
}
// NOLINTEND(readability-identifier-naming)
