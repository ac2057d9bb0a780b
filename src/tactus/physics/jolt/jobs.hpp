#pragma once

#include <atomic>

#include <tactus/core/workers.hpp>
#include <tactus/physics/jolt/convert.hpp>
//
#include <Jolt/Core/FixedSizeFreeList.h>
#include <Jolt/Core/JobSystem.h>
#include <Jolt/Physics/PhysicsSettings.h>

namespace tactus::physics::jolt {

/// Runs one simulation's jobs on the engine's workers. A step is over when no job is queued or running, since only
/// a running job releases another. So the barrier has nothing to track.
class Jobs final : public JPH::JobSystem {
public:
    explicit Jobs(Workers& workers) : workers_(workers) { jobs_.Init(JPH::cMaxPhysicsJobs, 256); }

    int GetMaxConcurrency() const override { return static_cast<int>(workers_.threads()); }

    JobHandle CreateJob(const char* name, JPH::ColorArg colour, const JobFunction& function,
                        JPH::uint32 dependencies) override {
        Job* job = &jobs_.Get(jobs_.ConstructObject(name, colour, this, function, dependencies));
        JobHandle handle(job);
        if (dependencies == 0) QueueJob(job);
        return handle;
    }

    Barrier* CreateBarrier() override { return &barrier_; }
    void DestroyBarrier(Barrier*) override {}
    void WaitForJobs(Barrier*) override {
        workers_.help_until([this] { return unfinished_.load(std::memory_order_acquire) == 0; });
    }

private:
    struct EmptyBarrier final : Barrier {
        void AddJob(const JobHandle&) override {}
        void AddJobs(const JobHandle*, JPH::uint) override {}
        void OnJobFinished(Job*) override {}
    };

    static void run(void* queued, std::size_t) {
        Job& job = *static_cast<Job*>(queued);
        Jobs& owner = *static_cast<Jobs*>(job.GetJobSystem());
        job.Execute();
        job.Release();
        owner.unfinished_.fetch_sub(1, std::memory_order_release);
    }

    void QueueJob(Job* job) override {
        job->AddRef();
        unfinished_.fetch_add(1, std::memory_order_relaxed);
        workers_.submit({run, job});
    }
    void QueueJobs(Job** jobs, JPH::uint count) override {
        for (JPH::uint i = 0; i < count; ++i) QueueJob(jobs[i]);
    }
    void FreeJob(Job* job) override { jobs_.DestructObject(job); }

    Workers& workers_;
    JPH::FixedSizeFreeList<Job> jobs_;
    EmptyBarrier barrier_;
    std::atomic<unsigned> unfinished_{0};
};

}  // namespace tactus::physics::jolt
