// Voices as Web Audio nodes. Every buffer has the context's rate, and a sound's own rate goes into its speed.

/** @import {Program} from '../../core/web/program.d.ts' */

/**
 * @typedef {object} Voice
 * @property {GainNode} volume
 * @property {PannerNode} [panner]
 * @property {AudioBufferSourceNode} [source] A streamed sound has one for each piece instead.
 * @property {number} [first_frame] Until the source has started.
 * @property {number} fed_until In the context's frames.
 * @property {Map<AudioParam, number>} targets
 */

/** Status::State. */
const opening = 0, playing = 1, silent = 2;
/** Too slow to click. A fade is over in ten of them. */
const smoothing_seconds = 0.005;
/** How long a frame may take before a streamed sound runs dry. */
const stream_lead_seconds = 0.4;

/**
 * @param {Program} program
 * @param {EventTarget & {hidden: boolean}} visibility It sends "change".
 */
export function audio_part(program, visibility) {
    /** @type {AudioContext} */ let context;
    /** @type {AudioNode} */ let output;
    /** @type {Map<number, AudioBufferSourceOptions>} */ const sounds = new Map();
    /** @type {Map<number, Voice>} */ const voices = new Map();
    const voice_at = (/** @type {number} */ name) => /** @type {Voice} */ (voices.get(name));
    const listening = new AbortController();

    /** Browsers let a page make sound only once the player has touched it. */
    function wake() {
        if (!navigator.userActivation.hasBeenActive || listening.signal.aborted) return;
        if (!context) {
            context = new AudioContext();
            output =
                new DynamicsCompressorNode(context, {threshold: -1, knee: 0, ratio: 20, attack: 0.001, release: 0.1});
            output.connect(context.destination);
        }
        (visibility.hidden ? context.suspend() : context.resume()).catch(() => {});
    }
    visibility.addEventListener('change', wake, {signal: listening.signal});
    for (const type of ['keydown', 'pointerdown', 'pointerup']) {
        document.addEventListener(type, wake, {signal: listening.signal});
    }

    /** @type {(address: number, frames: number, channels: number) => AudioBuffer} */
    function buffer_of(address, frames, channels) {
        const buffer = context.createBuffer(channels, frames, context.sampleRate), floats = program.HEAPF32;
        for (let channel = 0; channel < channels; ++channel) {
            const samples = buffer.getChannelData(channel), first = address / 4 + channel;
            for (let i = 0; i < frames; ++i) samples[i] = floats[first + i * channels];
        }
        return buffer;
    }

    /** @type {(voice: Voice, parameter: AudioParam, value: number) => void} */
    function glide({targets}, parameter, value) {
        if (!targets.has(parameter))
            parameter.value = value;
        else if (targets.get(parameter) !== value)
            parameter.setTargetAtTime(value, context.currentTime, smoothing_seconds);
        targets.set(parameter, value);
    }

    return {
        close() {
            listening.abort();
            context?.close();
        },
        state() {
            if (!context) wake();  // a gamepad's buttons count as a touch, and have no event
            if (!context || visibility.hidden) return silent;
            return context.state === 'running' ? playing : opening;
        },
        seconds: () => context?.currentTime ?? 0,
        rate: () => context?.sampleRate ?? 0,

        /** @type {(sound: number, address: number, frames: number, channels: number, ...loop: number[]) => void} */
        load(sound, address, frames, channels, ...loop) {
            const [loopStart, loopEnd] = loop.map(frame => frame / context.sampleRate);
            sounds.set(sound, {buffer: buffer_of(address, frames, channels), loopStart, loopEnd});
        },
        unload: (/** @type {number} */ sound) => sounds.delete(sound),

        /** @type {(name: number, sound: number, first_frame: number, gain: number, spatial: number) => void} */
        start(name, sound, first_frame, gain, spatial) {
            const volume = new GainNode(context, {channelCount: spatial ? 1 : 2, channelCountMode: 'explicit'});
            const panner = spatial ? new PannerNode(context, {rolloffFactor: 0}) : undefined;
            (panner ? volume.connect(panner) : volume).connect(output);
            const source = sound ? new AudioBufferSourceNode(context, sounds.get(sound)) : undefined;
            source?.connect(volume);
            const voice = {volume, panner, source, first_frame, fed_until: 0, targets: new Map()};
            glide(voice, volume.gain, gain);
            voices.set(name, voice);
        },

        /** @type {(name: number, gain: number, speed: number, loop: number, hrtf: number, ...at: number[]) => void} */
        steer(name, gain, speed, loop, hrtf, ...at) {
            const voice = voice_at(name), {volume, panner, source, first_frame} = voice;
            glide(voice, volume.gain, gain);
            if (panner) {
                const model = hrtf ? 'HRTF' : 'equalpower';
                if (panner.panningModel !== model) panner.panningModel = model;
                [panner.positionX, panner.positionY, panner.positionZ].forEach((axis, i) => glide(voice, axis, at[i]));
            }
            if (!source) return;
            source.loop = loop !== 0;
            glide(voice, source.playbackRate, speed);
            if (first_frame !== undefined) source.start(0, first_frame / context.sampleRate);
            voice.first_frame = undefined;
        },

        is_hungry: (/** @type {number} */ name) =>
            voice_at(name).fed_until < (context.currentTime + stream_lead_seconds) * context.sampleRate,
        /** @type {(name: number, address: number, frames: number) => void} */
        feed(name, address, frames) {
            const voice = voice_at(name), {currentTime, sampleRate} = context;
            // A piece that starts late would overlap the next.
            if (voice.fed_until <= currentTime * sampleRate)
                voice.fed_until = Math.ceil((currentTime + 0.03) * sampleRate);
            const piece = new AudioBufferSourceNode(context, {buffer: buffer_of(address, frames, 2)});
            piece.connect(voice.volume);
            piece.start(voice.fed_until / sampleRate);
            voice.fed_until += frames;
        },

        /** @param {number} name */
        stop(name) {
            const voice = voice_at(name), fade_seconds = 10 * smoothing_seconds;
            voices.delete(name);
            glide(voice, voice.volume.gain, 0);
            voice.source?.stop(context.currentTime + fade_seconds);
            setTimeout(() => (voice.panner ?? voice.volume).disconnect(), 2000 * fade_seconds);
        },
    };
}
