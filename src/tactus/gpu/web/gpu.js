// The page's GPU device. Getting one takes a promise, so it is opened before the game starts, and between frames.

/** @import {Program} from '../../core/web/program.d.ts' */

async function open_device() {
    if (!navigator.gpu) {
        throw new Error(
            isSecureContext ? 'This game needs WebGPU, which this browser does not have.' :
                              'This game needs WebGPU, which browsers allow only at an https:// address.');
    }
    const adapter = await navigator.gpu.requestAdapter({powerPreference: 'high-performance'});
    if (!adapter) throw new Error('This game needs WebGPU, which this browser does not offer on this computer.');
    return {info: adapter.info, device: await adapter.requestDevice()};
}

/** @param {(error: unknown) => void} fail Called when a lost device cannot be replaced. */
export async function open_gpu(fail) {
    let {info, device} = await open_device();
    let taken = false, lost = false, unfinished = 0, last_submission = Promise.resolve();

    return {
        is_lost: () => lost,
        unfinished_frames: () => unfinished,
        finished: () => last_submission,

        /** @param {Program} program */
        part: program => ({
            adapter_name: () => program.stringToNewUTF8(info.description || `${info.vendor} ${info.architecture}`),
            is_software: () => info.isFallbackAdapter,
            /** @type {(on_lost: number, context: number) => number} */
            take_device(on_lost, context) {
                if (taken) return 0;
                taken = true;
                const replace = async () => {
                    lost = true;
                    device.onuncapturederror = null;
                    program.wasmTable.get(on_lost)(context);
                    // The engine lets go of the old device in its next frame, so nothing may call back after that.
                    await last_submission;
                    ({info, device} = await open_device());
                    taken = lost = false;
                };
                device.lost.then(replace).catch(fail);
                return program.WebGPU.mgrDevice.create(device, {queueId: program.WebGPU.mgrQueue.create(device.queue)});
            },
            note_submission() {
                ++unfinished;
                const count = () => void --unfinished;
                last_submission = device.queue.onSubmittedWorkDone().then(count, count);
            },
        }),
    };
}
