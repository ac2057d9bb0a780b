#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include <tactus/scene_files/values/codec.hpp>

namespace tactus::scene_file {

void Decoder::read(const Description& type, void* object, Json json, Kept& kept, FunctionRef<Entity(Json)> resolve) {
    kept_ = &kept;
    resolve_ = &resolve;
    trail_.steps.clear();
    try {
        within({type.name}, type, object, json, {});
    } catch (const Misuse& refused) {
        // From a constructor or a migration.
        json.refuse(text("{}: {}", trail_.spelled(), refused.what()));
    }
}

void Decoder::keep(Json key, Json value, Kept& kept) {
    keep_at({}, key, value, kept);
    note(key, key.summary(), "is no component of this program, and is kept as it is");
}

void Decoder::keep_at(std::string_view where, Json key, Json value, Kept& kept) {
    constexpr std::size_t overhead = 128;
    std::string json = one_line(value);
    charge(overhead + where.size() + key.text().size() + json.size(), key);
    kept.set(where, key.text(), std::move(json));
}

void Decoder::charge(std::uint64_t bytes, Json cause) {
    bytes_ += bytes;
    if (bytes_ > most_value_bytes) cause.refuse("the scene's components would take more than 2 GiB");
}

void Decoder::note(Json place, std::string subject, std::string_view rest) {
    if (notes.size() == most_notes || noted_.contains(subject)) return;
    notes.push_back(text("{}: {} {}", place.place(), subject, rest));
    noted_.insert(std::move(subject));
}

void Decoder::refuse(Json json, std::string_view wanted) const {
    const std::string found = json.is(Json::Kind::array) ? text("a list of {}", json.items()) : json.summary();
    json.refuse(text("{} must be {}, not {}", trail_.spelled(), wanted, found));
}

void Decoder::within(Trail::Step step, const Description& type, void* object, Json json, Hint hint) {
    if (trail_.steps.size() == most_value_depth)
        json.refuse(text("{} is nested more than {} deep", trail_.steps[0].name, most_value_depth));
    trail_.steps.push_back(step);
    value(type, object, json, hint);
    trail_.steps.pop_back();
}

template <class Real>
Real Decoder::real(Json json) const {
    if (const std::optional<Real> number = json.real<Real>()) return *number;
    if (json.is(Json::Kind::string)) {
        const bool negative = json.text().starts_with('-');
        const std::string_view word = json.text().substr(negative);
        const Real special =
            word == "inf" ? std::numeric_limits<Real>::infinity() : std::numeric_limits<Real>::quiet_NaN();
        if (word == "inf" || word == "nan") return negative ? -special : special;
    }
    refuse(json, json.is(Json::Kind::number) ? text("at most {}", std::numeric_limits<Real>::max()) : "a number");
}

void Decoder::value(const Description& type, void* object, Json json, Hint hint) {
    using Kind = Description::Kind;
    switch (type.kind) {
        case Kind::boolean:
            if (!json.is(Json::Kind::boolean)) refuse(json, "true or false");
            *static_cast<bool*>(object) = json.text() == "true";
            return;
        case Kind::signed_integer:
        case Kind::unsigned_integer: return integer(type, object, json);
        case Kind::real:
            if (type.size == sizeof(float)) {
                *static_cast<float*>(object) = real<float>(json);
            } else {
                *static_cast<double*>(object) = real<double>(json);
            }
            return;
        case Kind::string: {
            if (!json.is(Json::Kind::string)) refuse(json, "a string");
            const std::string_view string = hint.path() ? catalogue_.present_path(json.text()) : json.text();
            *static_cast<std::string*>(object) = string;
            if (hint.meaning != Hint::Meaning::model) return;
            if (!models.contains(string)) models.emplace(string);
            if (trail_.steps.size() == 2) own_model = string;
            return;
        }
        case Kind::entity: {
            const bool word = json.is(Json::Kind::string);
            if (!json.null() && !word && !json.is(Json::Kind::number)) refuse(json, "an entity's id or null");
            *static_cast<Entity*>(object) = json.null() || json.text().empty() ? Entity{} : (*resolve_)(json);
            return;
        }
        case Kind::record: return record(type, object, json, hint);
        case Kind::list: return list(type, object, json, hint);
        case Kind::optional: return optional(type, object, json, hint);
        case Kind::variant: return variant(type, object, json, hint);
        case Kind::converted:
            return type.convert(object, true, [&](void* plain) { value(type.element(), plain, json, hint); });
    }
}

void Decoder::integer(const Description& type, void* object, Json json) const {
    if (!type.enumerators.empty() && !json.is(Json::Kind::number)) {
        for (const Enumerator& one : type.enumerators) {
            if (json.is(Json::Kind::string) && one.name == json.text()) return type.set_integer(object, one.value);
        }
        std::string names;
        for (const Enumerator& one : type.enumerators) names += text("{}\"{}\"", names.empty() ? "" : ", ", one.name);
        refuse(json, "one of " + names);
    }
    const bool is_signed = type.kind == Description::Kind::signed_integer;
    const std::uint64_t most = ~std::uint64_t{0} >> (64 - 8 * type.size + is_signed);
    if (json.is(Json::Kind::number)) {
        const bool negative = json.text().starts_with('-');
        const std::string_view digits = json.text().substr(negative);
        std::uint64_t magnitude = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), magnitude);
        bool whole = error == std::errc{};
        if (end != digits.data() + digits.size()) {
            // Such as 3.0 or 1e9.
            const double number = std::abs(json.real<double>().value_or(0.5));
            whole = number == std::floor(number) && number < 0x1p53;
            magnitude = whole ? static_cast<std::uint64_t>(number) : 0;
        }
        if (whole && magnitude <= (!negative ? most : is_signed ? most + 1 : 0))
            return type.set_integer(object, static_cast<std::int64_t>(negative ? 0 - magnitude : magnitude));
    }
    refuse(json, text("a whole number from {} to {}", is_signed ? -static_cast<std::int64_t>(most) - 1 : 0, most));
}

void Decoder::record(const Description& type, void* object, Json json, Hint hint) {
    if (type.positional) {
        if (!json.is(Json::Kind::array) || json.items() != type.fields.size())
            refuse(json, text("a list of {}", type.fields.size()));
        const Field* field = type.fields.data();
        json.each_item([&](Json item) {
            within({field->name}, field->type(), field->in(object), item, hint);
            ++field;
        });
        return;
    }
    if (!json.is(Json::Kind::object)) refuse(json, "an object");
    named_fields(type, object, json);
    const std::string_view fault = type.fault ? type.fault(object) : "";
    if (!fault.empty()) json.refuse(text("{}: {}", trail_.spelled(), fault));
}

void Decoder::named_fields(const Description& type, void* object, Json json) {
    bool migrates = false;
    json.each_member([&](Json key, Json member) {
        auto field = std::ranges::find(type.fields, key.text(), &Field::name);
        if (field == type.fields.end()) {
            const Declarations::LostField* lost = catalogue_.lost_field(type, key.text());
            if (!lost) {
                keep_at(trail_.where(), key, member, *kept_);
                return note(key, text("{} of {}", key.summary(), type.name),
                            "is no field in this program, and is kept as it is");
            }
            migrates = migrates || lost->migrate;
            if (lost->migrate || json.find(lost->new_name)) return;
            field = std::ranges::find(type.fields, lost->new_name, &Field::name);
        }
        const std::size_t depth = trail_.steps.size();
        try {
            within({field->name}, field->type(), field->in(object), member, field->hint);
        } catch (const Refusal&) {
            if (!catalogue_.lenient()) throw;
            trail_.steps.resize(depth);
            note(key, text("{} of {}", key.summary(), type.name), "has another type now, and starts afresh");
        }
    });
    if (!migrates) return;
    json.each_member([&](Json key, Json member) {
        const Declarations::LostField* lost = catalogue_.lost_field(type, key.text());
        if (lost && lost->migrate)
            lost->migrate(object, [&](void* old) { within({key.text()}, *lost->type, old, member, {}); });
    });
}

void Decoder::replace(const Description& type, void* object, std::size_t count, Json json) {
    if (!type.resize) json.refuse(text("{} holds a type with no default constructor", trail_.spelled()));
    if (!kept_->empty()) kept_->clear(trail_.where());
    if (type.element) {
        charge(std::uint64_t{count} * type.element().size, json);
        type.resize(object, 0);
    }
    type.resize(object, count);
}

void Decoder::list(const Description& type, void* object, Json json, Hint hint) {
    if (!json.is(Json::Kind::array)) refuse(json, "a list");
    if (type.resize) replace(type, object, json.items(), json);
    const auto [first, count] = type.elements(object);
    if (count != json.items()) refuse(json, text("a list of {}", count));
    const Description& element = type.element();
    auto* const bytes = static_cast<std::byte*>(first);
    std::size_t index = 0;
    json.each_item([&](Json item) {
        within({{}, index}, element, bytes + index * element.size, item, hint);
        ++index;
    });
}

void Decoder::optional(const Description& type, void* object, Json json, Hint hint) {
    if (type.element().kind == Description::Kind::optional) {
        if (!json.is(Json::Kind::array) || json.items() > 1) refuse(json, "a list of 0 or 1");
        return list(type, object, json, hint);
    }
    replace(type, object, !json.null(), json);
    if (!json.null()) value(type.element(), type.elements(object).first, json, hint);
}

void Decoder::variant(const Description& type, void* object, Json json, Hint hint) {
    std::string names;
    for (std::size_t number = 0; number < type.alternatives.size(); ++number) {
        const std::string name = alternative_name(type, number);
        if (const Json held = json.is(Json::Kind::object) && json.items() == 1 ? json.find(name) : Json()) {
            replace(type, object, number, json);
            return within({{}, number}, type.alternatives[number](), type.elements(object).first, held, hint);
        }
        names += (names.empty() ? "" : ", ") + in_quotes(name);
    }
    refuse(json, "an object with one of the keys " + names);
}

}  // namespace tactus::scene_file
