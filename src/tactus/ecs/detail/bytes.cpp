#include <bit>

#include <tactus/core/error.hpp>
#include <tactus/ecs/detail/bytes.hpp>

namespace tactus::detail {

static_assert(std::endian::native == std::endian::little, "floats are copied as they lie");

void write_number(std::string& bytes, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
    bytes += static_cast<char>(number);
}

void write_value(std::string& bytes, const Description& type, const void* value) {
    switch (type.kind) {
        using enum Description::Kind;
        case boolean: return write_number(bytes, *static_cast<const bool*>(value));
        case unsigned_integer: return write_number(bytes, static_cast<std::uint64_t>(type.integer(value)));
        case signed_integer: {
            // Zigzag: the sign is the lowest bit.
            const std::int64_t number = type.integer(value);
            return write_number(bytes,
                                static_cast<std::uint64_t>(number) << 1 ^ static_cast<std::uint64_t>(number >> 63));
        }
        case real: bytes.append(static_cast<const char*>(value), type.size); return;
        case string:
            write_number(bytes, static_cast<const std::string*>(value)->size());
            bytes += *static_cast<const std::string*>(value);
            return;
        case entity: {
            const Entity known = *static_cast<const Entity*>(value);
            write_number(bytes, known.simulated() ? known.generation : 0);
            if (known.simulated() && known) write_number(bytes, known.slot());
            return;
        }
        case record:
            for (const Field& field : type.fields) write_value(bytes, field.type(), field.in(value));
            return;
        case converted:
            return type.convert(const_cast<void*>(value), false,
                                [&](void* plain) { write_value(bytes, type.element(), plain); });
        case variant:
        case optional:
        case list: {
            const HeldValues held(type, value);
            write_number(bytes, held.number);
            for (std::size_t i = 0; i < held.count; ++i) write_value(bytes, *held.type, held[i]);
        }
    }
}

std::string_view ByteReader::take(std::uint64_t size) {
    require_intact(size <= rest_.size(), "it is cut short");
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
}

std::uint64_t ByteReader::number() {
    std::uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const auto byte = static_cast<std::uint8_t>(take(1).front());
        number |= std::uint64_t{byte & 0x7FU} << shift;
        if (byte < 0x80) return number;
    }
    throw DamagedBytes("a number has over 64 bits");
}

Entity ByteReader::entity() {
    const std::uint64_t generation = number();
    if (generation == 0) return {};
    const std::uint64_t slot = number();
    require_intact(generation >> 32 == 0 && slot < Entity::simulated_bit, "an entity's id is out of range");
    return {static_cast<std::uint32_t>(slot) | Entity::simulated_bit, static_cast<std::uint32_t>(generation)};
}

void ByteReader::expect_end() const { require_intact(rest_.empty(), "a value goes on after its end"); }

void ByteReader::read(const Description& type, void* value, int depth) {
    require_intact(depth < most_depth, "values are nested over 64 deep");
    switch (type.kind) {
        using Kind = Description::Kind;
        case Kind::boolean: *static_cast<bool*>(value) = number() != 0; return;
        case Kind::signed_integer:
        case Kind::unsigned_integer: {
            const std::uint64_t bits = number();
            const auto whole =
                static_cast<std::int64_t>(type.kind == Kind::signed_integer ? bits >> 1 ^ (0 - (bits & 1)) : bits);
            type.set_integer(value, whole);
            return require_intact(type.integer(value) == whole, "a number is too large for its field");
        }
        case Kind::real: take(type.size).copy(static_cast<char*>(value), type.size); return;
        case Kind::string: *static_cast<std::string*>(value) = take(number()); return;
        case Kind::entity: *static_cast<Entity*>(value) = entity(); return;
        case Kind::record: {
            for (const Field& field : type.fields) read(field.type(), field.in(value), depth + 1);
            const std::string_view fault = type.fault ? type.fault(value) : "";
            if (!fault.empty()) throw DamagedBytes(text("in {}, {}", type.name, fault));
            return;
        }
        case Kind::converted:
            return type.convert(value, true, [&](void* plain) { read(type.element(), plain, depth + 1); });
        default: return read_elements(type, value, depth + 1);
    }
}

void ByteReader::read_elements(const Description& type, void* value, int depth) {
    const std::uint64_t count = number();
    if (type.kind == Description::Kind::variant) {
        require_intact(count < type.alternatives.size(), "a variant has no such alternative");
    } else {
        require_intact(count <= memory_left_ / type.element().size, "a list is longer than its bytes can fill");
        memory_left_ -= count * type.element().size;
    }
    if (type.resize) type.resize(value, count);
    const HeldValues held(type, value);
    require_intact(held.number == count, "a list or a variant does not fit its field");
    for (std::size_t i = 0; i < held.count; ++i) read(*held.type, held[i], depth);
}

}  // namespace tactus::detail
