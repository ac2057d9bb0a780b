#include <algorithm>

#include <tactus/ecs/detail/whole_value.hpp>

namespace tactus::detail {

bool reflects_every_byte(const Description& type) {
    // Such a class says that its plain form is all of its state.
    if (type.kind == Description::Kind::converted) return true;
    if (type.kind == Description::Kind::record) {
        std::size_t bytes = 0;
        for (const Field& field : type.fields) {
            if (!reflects_every_byte(field.type())) return false;
            bytes += field.type().size;
        }
        return bytes == type.size;
    }
    // A list may hold the very type that is being looked at, so records within one are not followed.
    const auto plain = [](Description::Getter held) { return held().kind < Description::Kind::record; };
    return (!type.element || plain(type.element)) && std::ranges::all_of(type.alternatives, plain);
}

}  // namespace tactus::detail
