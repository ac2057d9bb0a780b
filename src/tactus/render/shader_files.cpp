#include <algorithm>

#include <tactus/assets/assets.hpp>
#include <tactus/gpu/shaders.hpp>
#include <tactus/render/shader_files.hpp>

namespace tactus {

void ShaderFiles::load(std::string_view path) {
    if (shaders_.contains(path) || std::ranges::contains(files_, path, &File::name)) return;
    files_.emplace_back(std::string(path), assets_.text(path));
    assets_.wait(files_.back().text);
    update();
}

void ShaderFiles::update() {
    for (std::size_t index = 0; index < files_.size(); ++index) {  // NOLINT(modernize-loop-convert): the list grows
        File& file = files_[index];
        if (file.text.state() != AssetState::ready) continue;
        if (std::exchange(file.version, file.text.version()) == file.text.version()) continue;
        shaders_.define(file.name, *file.text);
        for (const std::string& included : shaders_.includes(file.name)) load(included);
    }
}

}  // namespace tactus
