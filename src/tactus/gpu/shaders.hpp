#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include <tactus/core/error.hpp>

namespace tactus::gpu {

/// WGSL that was put together from several files, and knows where each line came from.
struct ShaderText {
    struct Origin {
        std::uint32_t file, line;
    };

    std::string code;
    std::vector<std::string> files;
    std::vector<Origin> lines;

    /// Turns a compiler's report on `code` into "file:line:column: cause".
    std::string locate(std::string_view report) const;
};

/// WGSL sources by name. A line `#include "name"` brings in another, once.
class Shaders {
public:
    /// Adds or replaces a source. Pipelines that use it are rebuilt in the background.
    void define(std::string_view name, std::string_view source);
    bool contains(std::string_view name) const { return sources_.contains(name); }

    /// The names that a source includes itself. It need not be defined.
    static std::vector<std::string> included_in(std::string_view source);
    Result<ShaderText> compose(std::span<const std::string> names) const;
    /// Rises whenever a source changes.
    std::uint64_t revision() const { return revision_; }

private:
    Result<> append(ShaderText& shader, std::string_view name, std::string_view wanted_at) const;

    std::map<std::string, std::string, std::less<>> sources_;
    std::uint64_t revision_ = 0;
};

}  // namespace tactus::gpu
