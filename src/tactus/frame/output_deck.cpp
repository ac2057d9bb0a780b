#include <utility>

#include <tactus/frame/output_deck.hpp>

namespace tactus {

OutputDeck::Slot* OutputDeck::find(TypeIndex type) const {
    for (const auto& slot : slots_) {
        if (slot->type == type) return slot.get();
    }
    return nullptr;
}

void* OutputDeck::written(TypeIndex type) const {
    Slot* slot = find(type);
    return slot && slot->written ? slot->address() : nullptr;
}

void OutputDeck::clear() {
    for (const auto& slot : slots_) {
        if (std::exchange(slot->written, false)) slot->clear();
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
        slot->marked_written ? slot->truncate(slot->marked_size) : slot->clear();
        slot->written = slot->marked_written;
    }
}

}  // namespace tactus
