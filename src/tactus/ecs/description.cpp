#include <algorithm>
#include <cstring>
#include <memory>
#include <new>
#include <tuple>

#include <tactus/core/error.hpp>
#include <tactus/ecs/description.hpp>

namespace tactus {
namespace {

bool in_identifier(char c) {
    return c == '_' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c & 0x80) != 0;
}

/// Splits at the commas that no pair of `brackets`, given as opening and closing characters in turn, encloses.
std::vector<std::string_view> split_arguments(std::string_view source, std::string_view brackets) {
    std::vector<std::string_view> parts;
    int depth = 0;
    std::size_t start = 0;
    for (std::size_t at = 0; at < source.size(); ++at) {
        if (const std::size_t bracket = brackets.find(source[at]); bracket != std::string_view::npos) {
            depth += bracket % 2 == 0 ? 1 : -1;
        } else if (source[at] == ',' && depth == 0) {
            parts.push_back(source.substr(start, at - start));
            start = at + 1;
        }
    }
    parts.push_back(source.substr(start));
    return parts;
}

/// The list of values in the signature of `spell_values`.
std::string_view values_in(std::string_view signature) {
    // GCC ends with `values = {Motion::fixed, (Motion)3}]`, and Clang has angle brackets there.
    if (constexpr std::string_view lead = "values = "; signature.contains(lead)) {
        signature.remove_suffix(2);
        return signature.substr(signature.find(lead) + lead.size() + 1);
    }
    // MSVC ends with `spell_values<Motion::fixed,(enum Motion)0x3>(void)`.
    constexpr std::string_view lead = "spell_values<";
    signature = signature.substr(0, signature.rfind('>'));
    return signature.substr(signature.find(lead) + lead.size());
}

template <class Signed>
std::int64_t read_integer(const void* object, bool is_signed) {
    Signed value = 0;
    std::memcpy(&value, object, sizeof(value));
    return is_signed ? std::int64_t{value} : static_cast<std::int64_t>(std::make_unsigned_t<Signed>(value));
}

}  // namespace

const Description* detail::new_description(void (*fill)(Description&)) {
    auto description = std::make_unique<Description>();
    fill(*description);
    return description.release();
}

void detail::describe_plain(Description& type, Description::Kind kind, std::size_t size, std::string_view name) {
    type.kind = kind;
    type.size = size;
    type.name = name;
}

void detail::describe_record(Description& type, std::size_t size, std::size_t alignment, std::string_view name,
                             void (*list_fields)(void*, FieldList&)) {
    describe_plain(type, Description::Kind::record, size, name);
    std::vector<std::byte> room(size + alignment);
    void* object = room.data();
    std::size_t space = room.size();
    FieldList list(type, std::align(alignment, size, object, space));
    list_fields(object, list);
}

void detail::FieldList::add(std::string_view names, std::initializer_list<FoundField> fields) {
    const std::vector<std::string_view> arguments = split_arguments(names, "(){}");
    for (const FoundField& field : fields) {
        std::string_view name = arguments.at(record_.fields.size());
        name.remove_prefix(name.find_first_not_of(' '));
        name = name.substr(0, name.find_first_of(" |"));
        if (name.ends_with('_')) name.remove_suffix(1);
        const std::size_t offset =
            reinterpret_cast<std::uintptr_t>(field.address) - reinterpret_cast<std::uintptr_t>(object_);
        if (offset >= record_.size) misuse("{} reflects '{}', which is not one of its own fields", record_.name, name);
        if (std::ranges::contains(record_.fields, name, &Field::name))
            misuse("{} reflects two fields named '{}'", record_.name, name);
        record_.fields.push_back({name, field.type, offset, field.hint});
    }
}

void detail::FieldList::note_spare_bytes(std::size_t field_bytes, std::size_t alignment) {
    record_.partial = record_.size > field_bytes + record_.fields.size() * (alignment - 1);
}

void detail::describe_vector(Description& type, std::string_view name, std::size_t size, std::size_t count,
                             Description::Getter number) {
    describe_plain(type, Description::Kind::record, size, name);
    type.positional = true;
    for (std::size_t i = 0; i < count; ++i)
        type.fields.push_back({std::string_view("xyzw").substr(i, 1), number, i * number().size, {}});
}

void detail::describe_enumeration(Description& type, std::string_view name, std::size_t count,
                                  std::string_view signature) {
    type.name = name;
    const std::vector<std::string_view> values = split_arguments(values_in(signature), "(){}<>");
    if (values.size() != count) return;
    for (std::size_t value = 0; value < values.size(); ++value) {
        std::size_t start = values[value].size();
        while (start > 0 && in_identifier(values[value][start - 1])) --start;
        const std::string_view word = values[value].substr(start);
        if (word.empty() || (word[0] >= '0' && word[0] <= '9')) continue;
        type.enumerators.push_back({word, static_cast<std::int64_t>(value)});
    }
}

std::int64_t Description::integer(const void* object) const {
    const bool is_signed = kind == Kind::signed_integer;
    switch (size) {
        case 1: return read_integer<std::int8_t>(object, is_signed);
        case 2: return read_integer<std::int16_t>(object, is_signed);
        case 4: return read_integer<std::int32_t>(object, is_signed);
        default: return read_integer<std::int64_t>(object, is_signed);
    }
}

void Description::set_integer(void* object, std::int64_t value) const {
    static_assert(std::endian::native == std::endian::little);
    std::memcpy(object, &value, size);
}

detail::HeldValues::HeldValues(const Description& holder, const void* object) {
    std::tie(first, number) = holder.elements(const_cast<void*>(object));
    const bool variant = holder.kind == Description::Kind::variant;
    type = variant ? &holder.alternatives[number]() : &holder.element();
    count = variant ? 1 : number;
}

bool Description::same(const void* one, const void* other) const {
    switch (kind) {
        case Kind::string: return *static_cast<const std::string*>(one) == *static_cast<const std::string*>(other);
        case Kind::record:
            return std::ranges::all_of(
                fields, [&](const Field& field) { return field.type().same(field.in(one), field.in(other)); });
        case Kind::list:
        case Kind::optional:
        case Kind::variant: {
            const detail::HeldValues first(*this, one), second(*this, other);
            bool equal = first.number == second.number;
            for (std::size_t i = 0; equal && i < first.count; ++i) equal = first.type->same(first[i], second[i]);
            return equal;
        }
        case Kind::converted: {
            bool equal = false;
            convert(const_cast<void*>(one), false, [&](void* first) {
                convert(const_cast<void*>(other), false, [&](void* second) { equal = element().same(first, second); });
            });
            return equal;
        }
        default: return std::memcmp(one, other, size) == 0;
    }
}

void each_reference(const Description& type, void* object, FunctionRef<void(Entity&)> visit) {
    using enum Description::Kind;
    if (type.kind == entity) return visit(*static_cast<Entity*>(object));
    if (type.kind == converted)
        return type.convert(object, true, [&](void* plain) { each_reference(type.element(), plain, visit); });
    for (const Field& field : type.fields) each_reference(field.type(), field.in(object), visit);
    if (!type.elements) return;
    const detail::HeldValues held(type, object);
    for (std::size_t i = 0; i < held.count; ++i) each_reference(*held.type, held[i], visit);
}

}  // namespace tactus
