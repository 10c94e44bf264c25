import type { Report } from "./messages.js";
import type { Platform } from "./platform.js";

/** A download of which nothing arrives for so many seconds is given up. */
const STALL_SECONDS = 15;

export async function download(url: URL, options?: RequestInit): Promise<Blob> {
  const stall = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const watch = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stall.abort(), 1000 * STALL_SECONDS);
  };
  try {
    watch();
    const response = await fetch(url, { ...options, signal: stall.signal });
    if (!response.ok) throw new Error(`the host answered ${response.status}`);
    const watched = new TransformStream({
      transform(chunk, next) {
        watch();
        next.enqueue(chunk);
      },
    });
    return await new Response(response.body?.pipeThrough(watched)).blob();
  } catch (cause) {
    throw stall.signal.aborted ? new Error(`nothing arrived for ${STALL_SECONDS} seconds`, { cause }) : cause;
  } finally {
    clearTimeout(timer);
  }
}

export const browser: Platform = {
  startThread() {
    const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
    return {
      ask: (order) =>
        new Promise((resolve) => {
          worker.onmessage = ({ data }: MessageEvent<Report>) => resolve(data);
          worker.onerror = ({ message }) => resolve({ crash: message || "its worker did not load", isOutOfMemory: false });
          worker.postMessage(order);
        }),
      stop: () => worker.terminate(),
    };
  },

  // A damaged copy may lie in the browser's own cache.
  read: (url, use) => download(url).then(use).catch(() => download(url, { cache: "reload" }).then(use)),
};
