#include <algorithm>
#include <cstring>

#include <tactus/scene_files/values/merge.hpp>

namespace tactus::scene_file {
namespace {

using ValueKind = Description::Kind;
using detail::HeldValues;

/// For a list that has grown or shrunk: replaces the run of elements that differs, and keeps those around it.
void splice_list(const Description& type, void* value, const HeldValues& before, const HeldValues& after) {
    const Description& element = *before.type;
    const std::size_t common = std::min(before.count, after.count), count = HeldValues(type, value).count;
    std::size_t head = 0, tail = 0;
    while (head < common && element.same(before[head], after[head])) ++head;
    while (head + tail < common && element.same(before[before.count - 1 - tail], after[after.count - 1 - tail])) ++tail;

    const std::size_t start = std::min(head, count), added = after.count - tail - head;
    const std::size_t old_end = std::min(before.count - tail, count), new_end = start + added, rest = count - old_end;
    type.resize(value, std::max(count, new_end + rest));
    const HeldValues list(type, value);
    for (std::size_t moved = 0; new_end != old_end && moved < rest; ++moved) {
        const std::size_t i = new_end > old_end ? rest - 1 - moved : moved;
        assign_value(element, list[new_end + i], list[old_end + i]);
    }
    for (std::size_t i = 0; i < added; ++i) assign_value(element, list[start + i], after[head + i]);
    type.resize(value, new_end + rest);
}

void merge_held(const Description& type, void* value, void* before, void* after, bool by_axis) {
    const HeldValues now(type, value), old(type, before), fresh(type, after);
    const bool list = type.kind == ValueKind::list;
    if (list && old.count != fresh.count) return splice_list(type, value, old, fresh);
    if (!list && (old.number != fresh.number || now.number != old.number)) return assign_value(type, value, after);
    for (std::size_t i = 0; i < std::min(now.count, old.count); ++i)
        merge_change(*now.type, now[i], old[i], fresh[i], by_axis);
}

}  // namespace

void assign_value(const Description& type, void* to, void* from) {
    if (type.kind == ValueKind::string) {
        *static_cast<std::string*>(to) = *static_cast<const std::string*>(from);
    } else if (type.kind == ValueKind::record) {
        for (const Field& field : type.fields) assign_value(field.type(), field.in(to), field.in(from));
    } else if (type.kind == ValueKind::converted) {
        type.convert(from, false, [&](void* source) {
            type.convert(to, true, [&](void* target) { assign_value(type.element(), target, source); });
        });
    } else if (type.elements) {
        const HeldValues source(type, from);
        if (type.resize) type.resize(to, source.number);
        const HeldValues target(type, to);
        for (std::size_t i = 0; target.number == source.number && i < source.count; ++i)
            assign_value(*source.type, target[i], source[i]);
    } else {
        std::memcpy(to, from, type.size);
    }
}

void merge_change(const Description& type, void* value, void* before, void* after, bool by_axis) {
    if (type.same(before, after)) return;
    const bool one_value = type.name == "Quat" || (!by_axis && type.positional && type.name != "pair");
    if (type.kind == ValueKind::record && !one_value) {
        for (const Field& field : type.fields)
            merge_change(field.type(), field.in(value), field.in(before), field.in(after), by_axis);
    } else if (type.kind == ValueKind::converted) {
        type.convert(before, false, [&](void* old) {
            type.convert(after, false, [&](void* fresh) {
                type.convert(value, true,
                             [&](void* plain) { merge_change(type.element(), plain, old, fresh, by_axis); });
            });
        });
    } else if (type.elements) {
        merge_held(type, value, before, after, by_axis);
    } else {
        assign_value(type, value, after);
    }
}

}  // namespace tactus::scene_file
