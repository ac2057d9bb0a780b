#include <tactus/core/error.hpp>
#include <tactus/frame/output_deck.hpp>

namespace tactus {

OutputDeck::Slot* OutputDeck::find(TypeIndex type) const {
    for (const auto& slot : slots_) {
        if (slot->type == type) return slot.get();
    }
    return nullptr;
}

void OutputDeck::require_unclaimed(TypeIndex type, std::string_view (*name)()) const {
    const Slot* slot = find(type);
    if (slot && slot->marked_written)
        misuse("the output {} is already written; to be shared, it needs size() and truncate(size)", name());
}

void* OutputDeck::written(TypeIndex type) {
    Slot* slot = find(type);
    return slot && slot->written ? slot->address : nullptr;
}

void OutputDeck::clear() {
    for (const auto& slot : slots_) {
        if (slot->written) slot->clear();
        slot->written = slot->marked_written = false;
    }
}

void OutputDeck::mark() {
    for (const auto& slot : slots_) {
        slot->marked_written = slot->written;
        slot->marked_size = slot->size();
    }
}

void OutputDeck::rewind() {
    for (const auto& slot : slots_) {
        if (!slot->written) continue;
        if (slot->marked_written) {
            slot->truncate(slot->marked_size);
        } else {
            slot->clear();
        }
        slot->written = slot->marked_written;
    }
}

}  // namespace tactus
