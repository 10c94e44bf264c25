import type { Report } from "./messages.js";
import type { Platform } from "./platform.js";

/** A download of which nothing arrives for so many seconds is given up. */
const STALL_SECONDS = 15;
const WORKER = "browser-worker.js";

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

export function browser(addressOf: Platform["addressOf"], newWorker: () => Worker): Platform {
  return {
    addressOf,

    startThread() {
      const worker = newWorker();
      return {
        ask: (order) =>
          new Promise((resolve) => {
            worker.onmessage = ({ data }: MessageEvent<Report>) => resolve(data);
            worker.onerror = ({ message }) => resolve({ crash: message || `${WORKER} did not load`, isOutOfMemory: false });
            worker.postMessage(order);
          }),
        stop: () => worker.terminate(),
      };
    },

    // A damaged copy may lie in the browser's own cache.
    read: (url, use) => download(url).then(use).catch(() => download(url, { cache: "reload" }).then(use)),
  };
}

/** With the files and the worker of a copy of the package. Its address may be relative to the page. */
export function inFolder(address: string | URL): Platform {
  const folder = new URL(address, globalThis.document?.baseURI ?? location.href);
  if (!folder.pathname.endsWith("/")) folder.pathname += "/";
  const script = new URL(WORKER, folder);
  // A worker must start on the page's own origin, but may import from another.
  const importer = new Blob([`import ${JSON.stringify(script)};`], { type: "text/javascript" });
  const start = script.origin === location.origin ? script : URL.createObjectURL(importer);
  return browser((name) => new URL(name, folder), () => new Worker(start, { type: "module" }));
}
