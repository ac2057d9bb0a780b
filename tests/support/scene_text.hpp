#pragma once

#include <string>
#include <string_view>

namespace tactus::tests {

/// The file of a scene with these entities, which start on line 2.
inline std::string scene_of(std::string_view entities) {
    return std::string("{\"format\": \"tactus scene\", \"version\": 1, \"entities\": [\n").append(entities) + "]}";
}

}  // namespace tactus::tests
