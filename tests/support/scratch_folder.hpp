#pragma once

#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <string>

namespace tactus::tests {

/// A temporary folder that goes with the test.
struct ScratchFolder {
    ScratchFolder() = default;
    ScratchFolder(const ScratchFolder&) = delete;
    ~ScratchFolder() { std::filesystem::remove_all(path); }

    std::string operator/(const std::string& name) const { return (path / name).string(); }

    std::filesystem::path path = [] {
        const std::filesystem::path parent = std::filesystem::canonical(std::filesystem::temp_directory_path());
        for (std::random_device random;;) {
            std::filesystem::path folder = parent / ("tactus-" + std::to_string(random()));
            if (std::filesystem::create_directory(folder)) return folder;
        }
    }();
};

inline std::string read_file(const std::filesystem::path& file) {
    std::ifstream stream(file, std::ios::binary);
    return {std::istreambuf_iterator<char>(stream), {}};
}

inline void write_file(const std::filesystem::path& file, std::string_view content) {
    std::ofstream(file, std::ios::binary) << content;
}

}  // namespace tactus::tests
