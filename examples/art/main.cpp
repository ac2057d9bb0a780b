// Writes a game's collection into a folder.
#include <cstdio>

#include <tactus/assets/png.hpp>
#include <tactus/core/files.hpp>

#include "art/collection.hpp"
#include "art/formats.hpp"

int main(int argc, char** argv) {
    if (argc != 2) {
        std::fprintf(stderr, "usage: %s FOLDER\n", argv[0]);
        return 2;
    }
    const std::filesystem::path folder = argv[1];
    std::filesystem::create_directories(folder);
    int exit_code = 0;
    const auto check = [&](const tactus::Result<>& written) {
        if (written) return;
        std::fprintf(stderr, "%s\n", written.error().message.c_str());
        exit_code = 1;
    };
    const art::Collection collection = art::collection();
    for (const auto& models : collection.models) {
        for (const auto& [name, model] : models) check(tactus::write_file(folder / (name + ".glb"), art::glb(model)));
    }
    for (const auto& [name, image] : collection.images)
        check(tactus::write_png(folder / (name + ".png"), image.width, image.height, image.pixels));
    for (const auto& [name, sound] : collection.sounds)
        check(tactus::write_file(folder / (name + ".wav"), art::wav(sound)));
    return exit_code;
}
