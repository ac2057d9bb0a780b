/* The governor's C interface. It mirrors governor.hpp, which says more of each function and of the two sides' threads.
   Functions that return int give 1 for success and 0 for refusal, unless they say otherwise. A null governor is
   refused. No exception leaves them. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tactus_governor tactus_governor;

/* The short way: one workload a knob, and CPU and GPU timings for each. */

/* One way to run a knob. Quality adds up across knobs. The times are guesses, at workload 1. */
typedef struct {
    double quality, cpu_ms, gpu_ms;
} tactus_level;

/* What one knob ran, and cost, in a finished frame. The level is -1 if it did not run. */
typedef struct {
    int level;
    double workload, cpu_ms, gpu_ms;
} tactus_knob_sample;

/* At most `late_share` of all frames should take longer than `frame_ms`. Null for bad arguments. */
tactus_governor* tactus_governor_create(double frame_ms, double late_share);
/* Also stops the governor's own thread. */
void tactus_governor_destroy(tactus_governor* governor);
/* Levels come cheapest first. Returns the knob's index, or -1. */
int tactus_governor_add_knob(tactus_governor* governor, const char* name, const tactus_level* levels, int count);
/* Frame side, wait-free. These arrays, and all others that go by knob, have an element for every knob. */
void tactus_governor_choose(tactus_governor* governor, const double* workloads, int* levels);
void tactus_governor_report(tactus_governor* governor, const tactus_knob_sample* knobs, double other_cpu_ms,
                            double other_gpu_ms);
/* Thinking side, about 20 times a second. */
void tactus_governor_think(tactus_governor* governor, double now_seconds);

/* The whole interface. */

typedef struct {
    double cpu_ms, gpu_ms;
} tactus_cost;

typedef struct {
    double first, second;
    /* Non-zero when the knob will not run in this frame. */
    int skips;
} tactus_workload;

typedef struct {
    /* May be null. */
    const char* name;
    double quality;
    tactus_cost cost, second_cost, fixed;
    uint64_t gpu_bytes;
    /* Matters only if another knob is scaled by this one. */
    double factor;
    int last_resort;
} tactus_full_level;

typedef struct {
    const char* name;
    const tactus_full_level* levels;
    int level_count;
    /* The name of the knob whose `factor` scales this one's costs, or null, and on which processors it does. */
    const char* scaled_by;
    int scales_cpu, scales_gpu;
} tactus_knob;

typedef struct {
    double frame_rate, late_share, refresh_rate;
    uint64_t gpu_bytes_limit;
    int shared_cores;
    double think_rate;
} tactus_settings;

/* NaN marks a reading as absent. */
typedef struct {
    double temperature_celsius, temperature_limit_celsius;
    int on_battery;
    double battery_charge, cpu_load, gpu_load, memory_load;
} tactus_conditions;

typedef struct {
    int level;
    tactus_workload workload;
    tactus_cost cost;
} tactus_sample;

enum { TACTUS_PRESET_AUTOMATIC, TACTUS_PRESET_MIN, TACTUS_PRESET_MAX };

enum { TACTUS_GPU_PER_KNOB, TACTUS_GPU_TOTAL, TACTUS_GPU_NONE };

typedef struct {
    const tactus_sample* knobs;
    tactus_cost other;
    int gpu_timing;
    double interval_ms;
    /* Non-zero for a frame that is loading, paused or hidden. */
    int teaches_nothing;
} tactus_frame_report;

typedef struct {
    tactus_cost predicted;
    double frame_ms;
    int rate_divisor;
} tactus_budget;

enum {
    TACTUS_CAUSE_START,
    TACTUS_CAUSE_ROOM,
    TACTUS_CAUSE_TRADE,
    TACTUS_CAUSE_CPU,
    TACTUS_CAUSE_GPU,
    TACTUS_CAUSE_CPU_AND_GPU,
    TACTUS_CAUSE_MEMORY,
    TACTUS_CAUSE_OVERRUNS,
    TACTUS_CAUSE_GAME
};

typedef struct {
    uint64_t frame;
    int knob, from, to, cause, same_frame, revision;
    float predicted, available;
} tactus_decision;

/* Why the calling thread's last refusal by create, add_knob, add_full_knob, replay, start_thread or a profile function
   came about. The text lasts until the thread's next refusal. */
const char* tactus_governor_last_error(void);

/* The frame side. */
int tactus_governor_add_full_knob(tactus_governor* governor, const tactus_knob* knob);
int tactus_governor_knob_count(const tactus_governor* governor);
/* Zero, or null, for a knob or level that does not exist. */
int tactus_governor_level_count(const tactus_governor* governor, int knob);
const char* tactus_governor_knob_name(const tactus_governor* governor, int knob);
int tactus_governor_get_level(const tactus_governor* governor, int knob, int level, tactus_full_level* result);

tactus_settings tactus_governor_settings(const tactus_governor* governor);
int tactus_governor_set_settings(tactus_governor* governor, const tactus_settings* settings);
/* `Settings::paced`, which starts non-zero. */
void tactus_governor_set_paced(tactus_governor* governor, int paced);
/* On any thread: the GPU's readings, which go with the conditions that are given from then on. */
void tactus_governor_set_gpu_temperature(tactus_governor* governor, double celsius, double limit_celsius);
/* Every reading absent. */
tactus_conditions tactus_governor_no_conditions(void);
void tactus_governor_set_conditions(tactus_governor* governor, const tactus_conditions* conditions);

/* Null workloads keep their last values. */
void tactus_governor_choose_full(tactus_governor* governor, const tactus_workload* workloads, int* levels);
int tactus_governor_settle(tactus_governor* governor, int knob);
void tactus_governor_revise(tactus_governor* governor, const tactus_workload* workloads, int* levels);
void tactus_governor_report_full(tactus_governor* governor, const tactus_frame_report* frame);
void tactus_governor_levels(const tactus_governor* governor, int* levels);
tactus_budget tactus_governor_budget(const tactus_governor* governor);
/* -1, 0 or +1. */
int tactus_governor_importance_shift(const tactus_governor* governor, int knob);

int tactus_governor_pin(tactus_governor* governor, int knob, int level);
int tactus_governor_unpin(tactus_governor* governor, int knob);
int tactus_governor_set_floor(tactus_governor* governor, int knob, int level);
int tactus_governor_set_ceiling(tactus_governor* governor, int knob, int level);
int tactus_governor_set_weight(tactus_governor* governor, int knob, double weight);
int tactus_governor_set_preset(tactus_governor* governor, int preset);
int tactus_governor_set_run_rate(tactus_governor* governor, int knob, double runs_a_second);
int tactus_governor_announce(tactus_governor* governor, int knob, tactus_workload workload, int frames);
int tactus_governor_reserve(tactus_governor* governor, tactus_cost cost, int frames);

uint64_t tactus_governor_decision_count(const tactus_governor* governor);
/* Copies kept decisions, oldest first, leaving out the `first` that were ever made. Returns how many. */
size_t tactus_governor_journal(const tactus_governor* governor, uint64_t first, tactus_decision* decisions,
                               size_t capacity);
/* Writes UTF-8 as snprintf does, and returns the whole text's length. */
size_t tactus_governor_explain(const tactus_governor* governor, const tactus_decision* decision, char* text,
                               size_t capacity);
int tactus_governor_replay(tactus_governor* governor, const tactus_decision* decisions, size_t count);

/* Hands the thinking side to a thread of the governor's own, which calls `before_think` first if it is not null. */
int tactus_governor_start_thread(tactus_governor* governor, void (*before_think)(void* context), void* context);
void tactus_governor_stop_thread(tactus_governor* governor);

/* The thinking side. */
double tactus_governor_think_interval_seconds(const tactus_governor* governor);
void tactus_governor_sense(tactus_governor* governor, const tactus_conditions* conditions);
int tactus_governor_save_profile(tactus_governor* governor, const char* path);
int tactus_governor_load_profile(tactus_governor* governor, const char* path);

#ifdef __cplusplus
}
#endif
