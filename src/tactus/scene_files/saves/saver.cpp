#include <tactus/core/files.hpp>
#include <tactus/scene_files/detail/library.hpp>
#include <tactus/scene_files/saves/game_file.hpp>

namespace tactus::scene_file {
namespace {

auto about(std::string_view file) {
    return [file](const Error& error) { return error.within(file); };
}

/// `moment` is null for a scene.
Result<Written> encode(const Saver::Job& job, const WriteSource& source, const Moment* moment) {
    return attempt([&] { return moment ? Written{write_game(source, *moment)} : write_scene(source, job.name); })
        .transform_error(about(job.name));
}

Result<> store(const Saver::Job& job, const Written& written, const Roster& roster) {
    return write_file(job.file, written.text).transform([&] {
        if (!job.game) *roster.next_id_in_file = written.next_id;
    });
}

Result<> encode_and_store(const Saver::Job& job, const WriteSource& source, const Moment* moment) {
    return encode(job, source, moment).and_then([&](const Written& written) {
        return store(job, written, *source.roster);
    });
}

}  // namespace

Result<> Saver::start(const Job& job, bool blocking) {
    return attempt([&] { return library_.source_for_saving(); })
        .transform_error(about(job.name))
        .and_then([&](WriteSource source) { return start(job, std::move(source), blocking); });
}

Result<> Saver::start(const Job& job, WriteSource source, bool blocking) {
    WriteQueue& writes = library_.writes;
    std::shared_ptr<const Moment> moment;
    if (job.game)
        library_.with_saved_set(source, [&] { moment = std::make_shared<const Moment>(library_.world, source); });
    if (blocking || !writes.in_play) {
        writes.wait(job.file);
        return encode_and_store(job, source, moment.get());
    }
    if (Result<> writable = check_writable(job.file); !writable) return writable;
    rosters_.push_back(source.roster);
    if (auto copy = copy_entities(library_.world, *source.catalogue, source.resources(job.game))) {
        source.entities = std::move(copy);
        writes.add(job.file,
                   [job, moment, copied = std::move(source)] { return encode_and_store(job, copied, moment.get()); });
        return {};
    }
    return encode(job, source, moment.get()).transform([&](Written written) {
        writes.add(job.file, [job, written = std::move(written), roster = source.roster] {
            return store(job, written, *roster);
        });
    });
}

Result<> Saver::request(Job job) {
    if (library_.replacing) return fail("{}: a hook cannot save while a scene is closed or a game is loaded", job.name);
    if (library_.world.settled() && !library_.is_switching()) return start(job, false);
    if (Result<> writable = check_writable(job.file); !writable) return writable;
    {
        const std::scoped_lock lock(mutex_);
        start_ = &Saver::start;
        if (!std::ranges::contains(requests_, job.file, &Job::file)) requests_.push_back(std::move(job));
    }
    library_.world.when_settled([this] { flush(); });
    return {};
}

std::vector<std::filesystem::path> Saver::requested() const {
    const std::scoped_lock lock(mutex_);
    std::vector<std::filesystem::path> files;
    files.reserve(requests_.size());
    for (const Job& job : requests_) files.push_back(job.file);
    return files;
}

std::vector<Saver::Job> Saver::take_requests() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(requests_, {});
}

void Saver::start_requested(const std::vector<Job>& jobs, const WriteSource& source) {
    for (const Job& job : jobs) {
        if (const Result<> started = (this->*start_)(job, source, false); !started)
            library_.writes.add(job.file, [started] { return started; });
    }
}

void Saver::flush() {
    // Half way through a switch of scenes there is no moment to take.
    if (library_.is_switching()) return;
    if (const std::vector<Job> jobs = take_requests(); !jobs.empty()) start_requested(jobs, library_.write_source());
}

void Saver::before_leaving() {
    std::vector<Job> jobs = take_requests();
    if (jobs.empty()) return;
    library_.world.after_queries(
        [this, jobs = std::move(jobs), source = library_.write_source()](World&) { start_requested(jobs, source); });
}

void Saver::give_up() {
    for (const Job& job : take_requests())
        library_.world.services().get<Log>().warning("{}: it is not saved, since its tick did not end", job.name);
}

void Saver::maintain() {
    if (!requested().empty()) library_.world.when_settled([this] { flush(); });
    if (rosters_.empty() || !library_.writes.empty()) return;
    for (std::shared_ptr<const Roster>& saved : std::exchange(rosters_, {})) {
        if (saved != library_.shared_roster) library_.discarded.push_back(std::move(saved));
    }
}

}  // namespace tactus::scene_file
