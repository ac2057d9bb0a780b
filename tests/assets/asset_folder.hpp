#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include <tactus/assets/assets.hpp>
#include <tactus/assets/import/import.hpp>
#include <tactus/assets/png.hpp>
#include <tactus/core/log.hpp>
#include <tactus/core/workers.hpp>

#include "support/scratch_folder.hpp"

namespace tactus::tests {

/// A temporary asset root with a service over it, and what the service logs. The root's parent is temporary too.
struct AssetFolder {
    tests::ScratchFolder scratch;
    std::filesystem::path root = scratch.path / "assets";
    std::vector<std::string> messages;
    Log log{[this](Severity, std::string_view message) { messages.emplace_back(message); }};
    Workers workers{1};
    Assets assets;

    explicit AssetFolder(bool confined = true)
        : assets(workers, log,
                 {.root = root,
                  .importers = standard_importers(),
                  .confined = confined,
                  .watch_interval = std::chrono::milliseconds(2),
                  .linger_updates = 3}) {
        std::filesystem::create_directory(root);
    }

    /// Replaces the file in one step, as careful editors do.
    void write(const std::filesystem::path& name, std::string_view content) const {
        const std::filesystem::path file = (root / name).lexically_normal(), draft = scratch.path / "draft";
        std::filesystem::create_directories(file.parent_path());
        std::ofstream(draft, std::ios::binary) << content;
        // Some file systems' clocks are too coarse to tell two quick writes apart.
        if (std::filesystem::exists(file)) {
            std::filesystem::last_write_time(draft, std::filesystem::last_write_time(file) + std::chrono::seconds(2));
        }
        std::filesystem::rename(draft, file);
    }

    std::string png(std::uint32_t width, std::uint32_t height, const Bytes& rgba) const {
        write_png(scratch.path / "draft.png", width, height, rgba).value();
        return tests::read_file(scratch.path / "draft.png");
    }

    /// Loads `content` as a new file in the root. A failure gives the message that was logged.
    Result<ModelData> import(std::string_view content) { return load(assets.model(write_new(".gltf", content))); }
    Result<ImageData> decode(std::string_view content, ColourSpace space = ColourSpace::linear) {
        return load(assets.image(write_new(".image", content), space));
    }
    /// The message for a model that must not load.
    std::string refusal(std::string_view content) { return import(content).error_or(Error{"it loaded"}).message; }

private:
    std::string write_new(std::string_view extension, std::string_view content) {
        std::string name = text("file{}{}", files_++, extension);
        write(name, content);
        return name;
    }
    template <class T>
    Result<T> load(const Asset<T>& asset) {
        const T& data = assets.wait(asset);
        if (asset.state() == AssetState::failed) return fail("{}", messages.back());
        return data;
    }

    int files_ = 0;
};

}  // namespace tactus::tests
