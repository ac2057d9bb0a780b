#include <algorithm>
#include <cctype>
#include <vector>

#include <tactus/render/detail/shader_hooks.hpp>

namespace tactus::render {
namespace {

bool is_in_word(char letter) {
    const auto code = static_cast<unsigned char>(letter);
    return code >= 0x80 || code == '_' || std::isalnum(code) != 0;
}

/// The words that follow `fn`, outside comments. Block comments nest in WGSL.
std::vector<std::string_view> functions_in(std::string_view code) {
    std::vector<std::string_view> names;
    std::string_view last_word;
    for (int depth = 0; !code.empty();) {
        std::size_t length = 1;
        if (code.starts_with("/*") || (depth > 0 && code.starts_with("*/"))) {
            depth += code.front() == '/' ? 1 : -1;
            length = 2;
        } else if (depth == 0 && code.starts_with("//")) {
            length = std::min(code.find('\n'), code.size());
        } else if (depth == 0 && is_in_word(code.front())) {
            length = static_cast<std::size_t>(std::ranges::find_if_not(code, is_in_word) - code.begin());
            if (last_word == "fn") names.push_back(code.substr(0, length));
            last_word = code.substr(0, length);
        }
        code.remove_prefix(length);
    }
    return names;
}

}  // namespace

std::string defaults_for(std::string_view shader) { return text("tactus/defaults for {}", shader); }

ShaderHooks define_defaults(gpu::Shaders& shaders, const std::string& shader) {
    const std::string code = shaders.compose(std::span(&shader, 1)).value_or(gpu::ShaderText{}).code;
    const std::vector<std::string_view> names = functions_in(code);
    const ShaderHooks hooks{std::ranges::contains(names, "move_vertex"), std::ranges::contains(names, "is_hole")};
    std::string defaults;
    if (!hooks.moves_vertices) defaults += "#include \"tactus/plain_vertices.wgsl\"\n";
    if (!hooks.cuts_holes) defaults += "#include \"tactus/plain_holes.wgsl\"\n";
    // A file with none of the three has misspelt one, which the compiler should report.
    if (hooks.any() && !std::ranges::contains(names, "shade")) defaults += "#include \"tactus/plain.wgsl\"\n";
    shaders.define(defaults_for(shader), defaults);
    return hooks;
}

}  // namespace tactus::render
