#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

namespace tactus::tests {

/// A temporary folder that goes with the test.
struct ScratchFolder {
    ScratchFolder() = default;
    ScratchFolder(const ScratchFolder&) = delete;
    ~ScratchFolder() { std::filesystem::remove_all(path); }

    std::string operator/(const std::string& name) const { return path / name; }

    std::filesystem::path path = [] {
        std::string name = std::filesystem::temp_directory_path() / "tactus-XXXXXX";
        return std::filesystem::canonical(mkdtemp(name.data()));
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
