// The browser's copy of the large files. A file is put there only once it has passed its checks.

import { browser } from "../browser.js";
import { ownWorker } from "../bundled.js";
import { addressOf } from "../files.js";
import type { Platform } from "../platform.js";

/** The folder of the scripts is named after the version, and its address tells apart two sites on one host. */
const NAME = `fourfold ${new URL("../", import.meta.url).href}`;

/** There is none over plain HTTP, or where the visitor allows no storage. The site then works online only. */
const cache = (async () => caches.open(NAME))().catch(() => undefined);

export async function isKept(url: URL): Promise<boolean> {
  return Boolean(await (await cache)?.match(url));
}

const online = browser(addressOf, ownWorker);

export const keeping: Platform = {
  ...online,

  async read(url, use) {
    const store = await cache;
    try {
      const kept = await store?.match(url);
      if (kept) return await use(await kept.blob());
    } catch {
      // A good copy will take its place.
    }
    return online.read(url, async (file) => {
      const value = await use(file);
      await store?.put(url, new Response(file)).catch(() => undefined);
      return value;
    });
  },
};
