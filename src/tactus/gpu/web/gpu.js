// The page's GPU device. Getting one takes a promise, so it is opened before the game starts, and between frames.

/** @import {Program} from '../../core/web/program.d.ts' */

const next_step = 'Try the newest Chrome, Edge, Firefox or Safari.';

async function open_device() {
    if (!navigator.gpu) {
        throw new Error(
            isSecureContext ? `This game needs WebGPU, which this browser does not have. ${next_step}` :
                              'This game needs WebGPU, which browsers allow only at an https:// address.');
    }
    const adapter = await navigator.gpu.requestAdapter({powerPreference: 'high-performance'});
    if (!adapter) {
        throw new Error(
            'This game needs WebGPU, which this browser does not offer on this computer. Turn on graphics ' +
            `acceleration in its settings, and update the graphics driver. ${next_step}`);
    }
    const wanted = /** @type {GPUFeatureName[]} */ (['timestamp-query', 'texture-compression-bc']);
    const requiredFeatures = wanted.filter(name => adapter.features.has(name));
    return {info: adapter.info, device: await adapter.requestDevice({requiredFeatures})};
}

/** @param {GPUDeviceLostInfo} loss */
const lost_for_good = ({message}) => new Error(
    `The graphics device was lost${message ? ` (${message.trim()})` : ''}, and the browser has no other to give. ` +
    'Restart the browser to go on.');

/** @param {(error: unknown) => void} fail Called when a lost device cannot be replaced. */
export async function open_gpu(fail) {
    let {info, device} = await open_device();
    let taken = false, lost = false, unfinished = 0, last_submission = Promise.resolve();

    return {
        device: () => device,
        is_lost: () => lost,
        unfinished_frames: () => unfinished,
        finished: () => last_submission,
        /** Firefox looks for finished work only when it is given more, or every 100 ms. */
        nudge: () => void (lost || device.queue.submit([])),

        /** @param {Program} program */
        part: program => ({
            adapter_name: () => program.stringToNewUTF8(info.description || `${info.vendor} ${info.architecture}`),
            is_software: () => info.isFallbackAdapter,
            is_tiled: () => !['nvidia', 'amd', 'intel'].includes(info.vendor),
            reads_blocks: () => device.features.has('texture-compression-bc'),
            has_timestamps: () => device.features.has('timestamp-query'),
            /** @type {(on_lost: number, context: number) => number} */
            take_device(on_lost, context) {
                if (taken) return 0;
                taken = true;
                const replace = async (/** @type {GPUDeviceLostInfo} */ loss) => {
                    lost = true;
                    device.onuncapturederror = null;
                    program.wasmTable.get(on_lost)(context);
                    // The engine lets go of the old device in its next frame, so nothing may call back after that.
                    await last_submission;
                    ({info, device} = await open_device().catch(() => Promise.reject(lost_for_good(loss))));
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
