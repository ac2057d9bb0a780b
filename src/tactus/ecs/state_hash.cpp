#include <algorithm>
#include <cmath>
#include <cstring>

#include <tactus/ecs/state_hash.hpp>
#include <tactus/ecs/world.hpp>

namespace tactus {

Hasher Hasher::without_floats() {
    Hasher hasher;
    hasher.with_floats_ = false;
    return hasher;
}

void Hasher::add_word(std::uint64_t word) { state_ = scramble((state_ ^ word) + golden_step); }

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
            if (!entity.simulated()) return add_word(0);
            if (!world_) return add_word(entity.bits());
            return add_word(world_->alive(entity) ? entity.index : 0);
        }
        case Description::Kind::real: {
            // Processors differ in the bits that they give a NaN.
            const bool is_float = type.size == sizeof(float);
            if (is_float ? std::isnan(*static_cast<const float*>(value))
                         : std::isnan(*static_cast<const double*>(value)))
                return add_word(~std::uint64_t{0});
            return add_floats(value, type.size);
        }
        // A long or a size_t has another width in a browser.
        case Description::Kind::signed_integer: return add_word(static_cast<std::uint64_t>(type.integer(value)));
        case Description::Kind::record:
            for (const Field& field : type.fields) add(field.type(), field.in(object));
            return;
        case Description::Kind::converted:
            return type.convert(object, false, [&](void* plain) { add(type.element(), plain); });
        case Description::Kind::variant:
        case Description::Kind::optional:
        case Description::Kind::list: {
            const detail::HeldValues held(type, value);
            add_word(held.number);
            for (std::size_t i = 0; i < held.count; ++i) add(*held.type, held[i]);
            return;
        }
        default: return add_bytes(value, type.size);
    }
}

std::uint64_t World::state_hash() const {
    return state_hash([](Entity, std::uint64_t) {});
}

std::uint64_t World::state_hash(FunctionRef<void(Entity, std::uint64_t)> share) const {
    // A sum over entities and their components, so that it depends on the state and not on how that is laid out.
    std::uint64_t sum = 0;
    for (std::uint32_t index = 0; index < storage_.page_slots(); ++index) {
        const detail::Page& page = storage_.page(index);
        if (page.size == 0 || !page.archetype->simulated) continue;
        for (std::uint32_t row = 0; row < page.size; ++row) {
            Hasher identity(*this);
            identity.add(page.entities()[row]);
            std::uint64_t own = identity.digest();
            for (const detail::Column& column : page.archetype->columns) {
                if (!column.type->description || column.type->unhashed) continue;
                if (column.type->switchable && !page.at<RowMask>(column.offset)->test(row)) continue;
                const Description& type = column.type->description();
                Hasher component = identity;
                component.add_bytes(type.name.data(), type.name.size());
                component.add(type, page.cell(column, row));
                own += component.digest();
            }
            share(page.entities()[row], own);
            sum += own;
        }
    }
    Hasher hasher(*this);
    hasher.add(sum);
    for (const auto& part : hashed_parts_) part(*this, hasher);
    return hasher.digest();
}

}  // namespace tactus
