#include <cstdio>

#include <tactus/assets/png.hpp>
#include <tactus/core/files.hpp>

#include "art.hpp"
#include "art/formats.hpp"

int main(int argc, char** argv) {
    if (argc != 2) {
        std::fputs("usage: make_platformer_assets FOLDER\n", stderr);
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
    for (const auto& models : {art::creatures(), art::props(), art::scenery()}) {
        for (const auto& [name, model] : models) check(tactus::write_file(folder / (name + ".glb"), art::glb(model)));
    }
    for (const auto& [name, icon] : art::icons())
        check(tactus::write_png(folder / (name + ".png"), icon.width, icon.height, icon.pixels));
    for (const auto& [name, sound] : art::sounds())
        check(tactus::write_file(folder / (name + ".wav"), art::wav(sound)));
    return exit_code;
}
