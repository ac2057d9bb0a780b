#include <algorithm>

#include <tactus/assets/assets.hpp>
#include <tactus/gpu/shaders.hpp>
#include <tactus/render/shader_files.hpp>

namespace tactus {

void ShaderFiles::request(std::string_view path) {
    if (shaders_.contains(path) || std::ranges::contains(files_, path, &File::name)) return;
    files_.emplace_back(std::string(path), assets_.text(path));
}

void ShaderFiles::load(std::string_view path) {
    request(path);
    if (pending(path)) wait_all();
}

bool ShaderFiles::pending(std::string_view path) const {
    const auto file = std::ranges::find(files_, path, &File::name);
    return file != files_.end() && file->is_pending();
}

bool ShaderFiles::any_pending() const { return std::ranges::any_of(files_, &File::is_pending); }

void ShaderFiles::wait_all() {
    for (std::size_t index = 0; index < files_.size(); ++index) {  // NOLINT(modernize-loop-convert): the list grows
        assets_.wait(files_[index].text);
        request_includes(index);
    }
    update();
}

bool ShaderFiles::File::is_pending() const { return version == 0 && text.state() != AssetState::failed; }

bool ShaderFiles::File::is_outdated() const { return text.state() == AssetState::ready && version != text.version(); }

void ShaderFiles::request_includes(std::size_t index) {
    if (!files_[index].is_outdated()) return;
    for (const std::string& included : gpu::Shaders::included_in(*files_[index].text)) request(included);
}

void ShaderFiles::update() {
    for (std::size_t index = 0; index < files_.size(); ++index) request_includes(index);
    // A file that was defined before those that it includes would be reported as broken.
    if (std::ranges::any_of(files_, [](const File& file) { return file.text.state() == AssetState::loading; })) return;
    for (File& file : files_) {
        if (!file.is_outdated()) continue;
        file.version = file.text.version();
        shaders_.define(file.name, *file.text);
    }
}

}  // namespace tactus
