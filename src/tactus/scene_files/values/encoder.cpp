#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include <tactus/scene_files/values/codec.hpp>

namespace tactus::scene_file {
namespace {

/// A real has the fewest digits that are read back as the same bits.
template <class Number>
void append_number(std::string& out, Number number) {
    if constexpr (std::is_floating_point_v<Number>) {
        if (!std::isfinite(number)) {
            out += text("\"{}{}\"", std::signbit(number) ? "-" : "", std::isinf(number) ? "inf" : "nan");
            return;
        }
    }
    std::array<char, 32> digits{};
    out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

}  // namespace

void Encoder::write(std::string& out, const Description& type, const void* object, Base base, const Kept& kept,
                    const Kept& own) {
    out_ = &out;
    kept_ = &kept;
    written_ = &own;
    staged_base_ = base.staged;
    trail_.steps.clear();
    within({type.name}, type, object, base.value, {});
}

void Encoder::refuse(std::string_view cause) const { throw Refusal{text("{}: {}", trail_.spelled(), cause)}; }

void Encoder::within(Trail::Step step, const Description& type, const void* object, const void* base, Hint hint) {
    if (trail_.steps.size() == most_value_depth)
        throw Refusal{text("{} is nested more than {} deep", trail_.steps[0].name, most_value_depth)};
    trail_.steps.push_back(step);
    value(type, object, base, hint);
    trail_.steps.pop_back();
}

void Encoder::value(const Description& type, const void* object, const void* base, Hint hint) {
    using Kind = Description::Kind;
    std::string& out = *out_;
    if (!base && !whole && type.prototype) base = type.prototype();
    switch (type.kind) {
        case Kind::boolean: out += *static_cast<const bool*>(object) ? "true" : "false"; return;
        case Kind::signed_integer:
        case Kind::unsigned_integer: return integer(type, object);
        case Kind::real:
            if (type.size == sizeof(float)) return append_number(out, *static_cast<const float*>(object));
            return append_number(out, *static_cast<const double*>(object));
        case Kind::string: {
            const std::string_view string = *static_cast<const std::string*>(object);
            return append_string(out, hint.path() ? from_root(string, asset_root_) : string);
        }
        case Kind::entity: {
            const Entity entity = *static_cast<const Entity*>(object);
            if (!entity) {
                out += "null";
                return;
            }
            const std::string_view id = id_of_(entity);
            return append_id(out, id.empty() ? gone_id : id);
        }
        case Kind::record: return record(type, object, base, hint);
        case Kind::converted:
            return type.convert(const_cast<void*>(object), false, [&](void* plain) {
                if (!base) return value(type.element(), plain, nullptr, hint);
                type.convert(const_cast<void*>(base), false,
                             [&](void* plain_base) { value(type.element(), plain, plain_base, hint); });
            });
        default: return holder(type, object, base, hint);
    }
}

void Encoder::integer(const Description& type, const void* object) {
    const std::int64_t number = type.integer(object);
    const auto named = std::ranges::find(type.enumerators, number, &Enumerator::value);
    if (named != type.enumerators.end()) return append_string(*out_, named->name);
    if (type.kind == Description::Kind::signed_integer) return append_number(*out_, number);
    append_number(*out_, static_cast<std::uint64_t>(number));
}

bool Encoder::same(const Description& type, const void* object, const void* base) {
    if (type.same(object, base)) return true;
    if (!staged_base_) return false;
    std::string own, inherited;
    Encoder plain = *this;
    const Kept nothing;
    plain.staged_base_ = false;
    plain.kept_ = plain.written_ = &nothing;
    plain.out_ = &own;
    plain.value(type, object, nullptr, {});
    plain.out_ = &inherited;
    plain.value(type, base, nullptr, {});
    return own == inherited;
}

void Encoder::record(const Description& type, const void* object, const void* base, Hint hint) {
    std::string& out = *out_;
    if (const std::string_view fault = strict && type.fault ? type.fault(object) : ""; !fault.empty()) refuse(fault);
    out += type.positional ? '[' : '{';
    const std::string where = written_->empty() ? "" : trail_.where();
    for (const Field& field : type.fields) {
        const void* inherited = base ? field.in(base) : nullptr;
        if (type.positional) {
            if (out.back() != '[') out += ", ";
        } else {
            const bool keeps = !where.empty() && written_->any(text("{}{}/", where, field.name));
            if (!keeps && base && same(field.type(), field.in(object), inherited)) continue;
            append_key(out, field.name);
        }
        within({field.name}, field.type(), field.in(object), inherited, type.positional ? hint : field.hint);
    }
    written_->each(where, [&](std::string_view key, std::string_view json) {
        append_key(out, key);
        out += json;
    });
    out += type.positional ? ']' : '}';
}

void Encoder::holder(const Description& type, const void* object, const void* base, Hint hint) {
    using Kind = Description::Kind;
    std::string& out = *out_;
    const auto [first, count] = type.elements(const_cast<void*>(object));
    const auto [first_base, base_count] =
        base ? type.elements(const_cast<void*>(base)) : std::pair<void*, std::size_t>{nullptr, count};
    if (!type.resize && (type.kind != Kind::list || count != base_count))
        refuse("it holds a type with no default constructor");
    // Reading replaces all that the base has here, unless it is an array.
    const Kept* const outer = std::exchange(written_, type.resize ? kept_ : written_);
    if (type.kind == Kind::variant) {
        out += '{';
        append_key(out, alternative_name(type, count));
        within({{}, count}, type.alternatives[count](), first, nullptr, hint);
        out += '}';
    } else if (const Description& element = type.element(); type.kind == Kind::list || element.kind == Kind::optional) {
        out += '[';
        for (std::size_t index = 0, at = 0; index < count; ++index, at += element.size) {
            if (index != 0) out += ", ";
            const void* inherited = first_base && !type.resize ? static_cast<std::byte*>(first_base) + at : nullptr;
            within({{}, index}, element, static_cast<std::byte*>(first) + at, inherited, hint);
        }
        out += ']';
    } else if (count == 0) {
        out += "null";
    } else if (element.kind == Kind::entity && !*static_cast<const Entity*>(first)) {
        out += "\"\"";
    } else {
        value(element, first, nullptr, hint);
    }
    written_ = outer;
}

}  // namespace tactus::scene_file
