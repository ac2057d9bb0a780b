#include <algorithm>
#include <cstring>

#include <tactus/ecs/state_hash.hpp>
#include <tactus/ecs/world.hpp>

namespace tactus {

void Hasher::add_word(std::uint64_t word) {
    // SplitMix64's step and finaliser.
    state_ = (state_ ^ word) + 0x9E3779B97F4A7C15;
    state_ = (state_ ^ state_ >> 30) * 0xBF58476D1CE4E5B9;
    state_ = (state_ ^ state_ >> 27) * 0x94D049BB133111EB;
    state_ ^= state_ >> 31;
}

void Hasher::add_bytes(const void* bytes, std::size_t size) {
    for (std::size_t done = 0; done < size; done += 8) {
        std::uint64_t word = 0;
        std::memcpy(&word, static_cast<const std::byte*>(bytes) + done, std::min<std::size_t>(8, size - done));
        add_word(word);
    }
}

void Hasher::add(const Description& type, const void* value) {
    // One description serves readers and writers, so its accessors take mutable objects.
    void* object = const_cast<void*>(value);
    switch (type.kind) {
        case Description::Kind::string: {
            const auto& string = *static_cast<const std::string*>(value);
            add_word(string.size());
            return add_bytes(string.data(), string.size());
        }
        case Description::Kind::entity: {
            const Entity entity = *static_cast<const Entity*>(value);
            return add_word(entity.simulated() ? entity.bits() : 0);
        }
        case Description::Kind::record:
            for (const Field& field : type.fields) add(field.type(), field.in(object));
            return;
        case Description::Kind::list: {
            const auto [first, count] = type.elements(object);
            add_word(count);
            const Description& element = type.element();
            for (std::size_t i = 0; i < count; ++i) add(element, static_cast<std::byte*>(first) + i * element.size);
            return;
        }
        default: return add_bytes(value, type.size);
    }
}

std::uint64_t World::state_hash() const {
    // A sum over entities and their components, so that it depends on the state and not on how that is laid out.
    std::uint64_t sum = 0;
    for (std::uint32_t index = 0; index < storage_.page_slots(); ++index) {
        const detail::Page& page = storage_.page(index);
        if (page.size == 0 || !page.archetype->simulated) continue;
        for (std::uint32_t row = 0; row < page.size; ++row) {
            Hasher identity;
            identity.add(page.entities()[row]);
            sum += identity.digest();
            for (const detail::Column& column : page.archetype->columns) {
                if (!column.type->description) continue;
                if (column.type->switchable && !page.at<RowMask>(column.offset)->test(row)) continue;
                const Description& type = column.type->description();
                Hasher component = identity;
                component.add_bytes(type.name.data(), type.name.size());
                component.add(type, page.cell(column, row));
                sum += component.digest();
            }
        }
    }
    Hasher hasher;
    hasher.add(sum);
    for (const auto& part : hashed_parts_) part(*this, hasher);
    return hasher.digest();
}

}  // namespace tactus
