#include <algorithm>
#include <utility>

#include <tactus/ecs/detail/storage_image.hpp>

namespace tactus::detail {
namespace {

/// Calls `plain(array, bytes)` or `objects(array, type)` for each of the page's arrays.
template <class Plain, class Others>
void each_array(const Page& page, Plain plain, Others objects) {
    if (page.size == 0) return;
    plain(page.data, page.size * sizeof(Entity));
    for (const Column& column : page.archetype->columns) {
        std::byte* array = page.data + column.offset;
        if (column.type->relocate) {
            objects(array, *column.type);
        } else {
            plain(array, column.type->switchable ? sizeof(RowMask) : std::size_t{column.size} * page.size);
        }
    }
}

}  // namespace

Result<StorageImage> StorageImage::of(const Storage& storage) {
    StorageImage image;
    for (const Archetype* archetype : storage.archetypes_) {
        ArchetypeImage& copy = image.archetypes_.emplace_back(ArchetypeImage{
            .simulated = archetype->simulated, .pages = archetype->pages, .full_pages = archetype->full_pages});
        for (const Column& column : archetype->columns) copy.types.push_back(column.type);
        const auto uncopyable =
            std::ranges::find_if(copy.types, [](const ComponentType* type) { return !type->copyable(); });
        for (const std::uint32_t index : archetype->pages) {
            const Page& page = storage.page(index);
            copy.sizes.push_back(page.size);
            if (page.size == 0 || uncopyable == copy.types.end()) continue;
            return fail(
                "no snapshot can be taken, because the {0} of {1} cannot be copied: give it `{0} clone() const`",
                (*uncopyable)->name, to_string(page.entities()[0]));
        }
    }
    image.entities_ = storage.entities;
    image.free_pages_ = storage.free_pages_;
    image.page_slots_ = storage.page_slots();
    image.copy_rows(storage);
    for (const std::shared_ptr<ChangeList>& list : storage.watchers_) {
        if (list->read_in_ticks) image.unseen_.push_back({list, *list});
    }
    return image;
}

void StorageImage::copy_rows(const Storage& storage) {
    const auto each_page = [&](auto visit) {
        for (const ArchetypeImage& archetype : archetypes_) {
            for (const std::uint32_t index : archetype.pages) visit(storage.page(index));
        }
    };
    std::size_t total = 0;
    each_page([&](const Page& page) {
        each_array(
            page, [&](const std::byte*, std::size_t bytes) { total += bytes; },
            [&](const std::byte* array, const ComponentType& type) {
                objects_.emplace_back(type, page.size).fill(array);
            });
    });
    bytes_ = {static_cast<std::byte*>(allocate_large(total)), {total}};
    std::byte* next = bytes_.get();
    each_page([&](const Page& page) {
        each_array(
            page, [&](const std::byte* array, std::size_t bytes) { next = std::copy_n(array, bytes, next); },
            [](const std::byte*, const ComponentType&) {});
    });
}

std::vector<std::span<std::byte>> StorageImage::empty(Storage& storage) {
    storage.destroy_components();
    std::vector<std::span<std::byte>> memory;
    memory.reserve(storage.pages_.size());
    for (Page& page : storage.pages_) {
        memory.emplace_back(page.data, page.archetype ? page.archetype->page_bytes : 0);
        page = {};
    }
    for (Storage::Arrays& arrays : storage.arrays_) std::ranges::fill(arrays.by_page, nullptr);
    for (std::vector<Archetype*>& list : storage.archetypes_with_) list.clear();
    storage.archetypes_.clear();
    storage.owned_archetypes_.clear();
    for (const std::shared_ptr<ChangeList>& list : storage.watchers_) {
        for (std::uint32_t index = 0; index < list->pages.size(); ++index) {
            // A mirror of the pages hears that this one is gone, unless it comes back.
            const bool was_watched = std::exchange(list->pages[index].watched, false);
            if (was_watched && list->moves) list->touch(index);
            list->pages[index].rows = {};
        }
        list->digests.clear();
    }
    return memory;
}

void StorageImage::restore(Storage& storage) const {
    std::list<ColumnCopy> objects = objects_;
    std::vector<std::span<std::byte>> memory = empty(storage);
    memory.resize(std::max(memory.size(), page_slots_));
    storage.pages_.resize(memory.size());
    storage.entities = entities_;
    storage.free_pages_.clear();
    for (std::size_t index = memory.size(); index > page_slots_;)
        storage.free_pages_.push_back(static_cast<std::uint32_t>(--index));
    storage.free_pages_.insert(storage.free_pages_.end(), free_pages_.begin(), free_pages_.end());

    const std::byte* next_bytes = bytes_.get();
    auto next_objects = objects.begin();
    for (const ArchetypeImage& image : archetypes_) {
        Archetype& archetype = storage.find_or_make(image.types, image.simulated);
        archetype.full_pages = image.full_pages;
        for (std::size_t position = 0; position < image.pages.size(); ++position) {
            const std::uint32_t index = image.pages[position];
            const bool fits = memory[index].size() == archetype.page_bytes;
            Page& page = storage.open_page(
                archetype, index,
                fits ? std::exchange(memory[index], {}).data() : storage.memory_.allocate(archetype.page_bytes));
            archetype.entities += page.size = image.sizes[position];
            each_array(
                page,
                [&](std::byte* array, std::size_t bytes) {
                    std::copy_n(next_bytes, bytes, array);
                    next_bytes += bytes;
                },
                [&](std::byte* array, const ComponentType&) { next_objects++->move_to(array); });
            for (const Column& column : archetype.columns) Storage::mark(column, index, RowMask::first(page.size));
        }
    }
    for (const std::span<std::byte> spare : memory) {
        if (!spare.empty()) storage.memory_.release(spare.data(), spare.size());
    }
    restore_watchers();
}

void StorageImage::restore_watchers() const {
    for (const Unseen& unseen : unseen_) {
        const std::shared_ptr<ChangeList> list = unseen.list.lock();
        if (!list || list->abandoned) continue;
        const std::size_t pages = list->pages.size();
        *list = unseen.contents;
        list->pages.resize(std::max(pages, list->pages.size()));
    }
}

}  // namespace tactus::detail
