// What is known of a scene's despawned entities, as text that outlasts the process:
//     {"deleted": [[id, the living one before it], ...], "references": [[holder's id, component, ordinal, id], ...]}
// An ordinal counts the references within one component. A resource has "" for its holder.

#include <tactus/scene_files/detail/library.hpp>
#include <tactus/scene_files/scenes.hpp>

namespace tactus {
namespace {

using namespace scene_file;

void append_row(std::string& list, std::initializer_list<std::string_view> words) {
    list += list.empty() ? "[" : ", [";
    for (const std::string_view word : words) {
        if (list.back() != '[') list += ", ";
        append_string(list, word);
    }
    list += ']';
}

std::vector<std::vector<std::string_view>> read_rows(Json all, std::string_view key, std::size_t width) {
    const Json list = all.require(Json::Kind::object, "the deletions").find(key);
    if (!list) all.refuse(text("it has no \"{}\"", key));
    std::vector<std::vector<std::string_view>> rows;
    list.require(Json::Kind::array, key).each_item([&](Json row) {
        if (row.require(Json::Kind::array, "a row").items() != width) row.refuse(text("a row has {} words", width));
        rows.emplace_back();
        row.each_item([&](Json word) { rows.back().push_back(word.require(Json::Kind::string, "a word").text()); });
    });
    return rows;
}

/// Puts each deleted id after the one that it followed, with a handle of its own that is never alive.
void insert_deleted(Roster& roster, const std::vector<std::vector<std::string_view>>& deleted) {
    // Far above those that reading a file hands out.
    auto gone = static_cast<std::uint32_t>((1U << 29) + roster.members.size());
    std::multimap<std::string_view, std::string_view> followers;
    for (const auto& row : deleted) {
        if (!roster.find(row[0])) followers.emplace(roster.find(row[1]) ? row[1] : "", row[0]);
    }
    const auto put_followers = [&](std::string_view id) {
        for (auto [next, end] = followers.equal_range(id); next != end; ++next)
            roster.put({.id = std::string(next->second), .entity = gone_entity(gone++)});
    };
    const std::vector<Roster::Member> living = std::exchange(roster.members, {});
    roster.by_id.clear();
    roster.by_entity = {};
    put_followers("");
    for (const Roster::Member& member : living) {
        roster.put(member);
        put_followers(member.id);
    }
}

}  // namespace

std::string Scenes::deletions() const {
    const Roster& roster = library_->roster();
    const World& world = library_->world;
    std::string deleted, references;
    // An instance may gain and lose parts meanwhile, so only the scene's own entities mark places.
    std::string_view last_own;
    for (const Roster::Member& member : roster.members) {
        if (!world.alive(member.entity)) {
            append_row(deleted, {member.id, last_own});
        } else if (!member.id.contains('/')) {
            last_own = member.id;
        }
    }
    if (deleted.empty()) return {};
    library_->each_referrer([&](Entity holder, const ComponentType& type, void* value) {
        if (holder && id_of(holder).empty()) return false;
        std::size_t ordinal = 0;
        each_reference(type.description(), value, [&](const Entity& reference) {
            const Roster::Member* target = reference && !world.alive(reference) ? roster.find(reference) : nullptr;
            if (target)
                append_row(references, {id_of(holder), type.description().name, std::to_string(ordinal), target->id});
            ++ordinal;
        });
        return false;
    });
    return tactus::text(R"({{"deleted": [{}], "references": [{}]}})", deleted, references);
}

Result<> Scenes::recall_deletions(std::string_view json) {
    if (json.empty()) return {};
    return attempt([&] {
        const Document document{std::string(json), "the deletions"};
        const auto deleted = read_rows(document.root(), "deleted", 2);
        std::map<std::array<std::string_view, 3>, std::string_view> targets;
        for (const auto& row : read_rows(document.root(), "references", 4)) targets[{row[0], row[1], row[2]}] = row[3];

        insert_deleted(library_->change_roster(), deleted);
        library_->each_referrer([&](Entity holder, const ComponentType& type, void* value) {
            if (holder && id_of(holder).empty()) return false;
            bool changed = false;
            std::size_t ordinal = 0;
            each_reference(type.description(), value, [&](Entity& reference) {
                const std::string number = std::to_string(ordinal++);
                const auto target = targets.find({id_of(holder), type.description().name, number});
                if (target == targets.end() || !reference || library_->world.alive(reference)) return;
                const Entity handle = library_->latest_handle(target->second);
                if (!handle) return;
                reference = handle;
                changed = true;
            });
            return changed;
        });
    });
}

}  // namespace tactus
