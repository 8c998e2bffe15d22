// @ts-nocheck
// JSON in the browser's storage, which may be full or switched off.

function memory(storage) {
  return {
    recall(key, otherwise = null) {
      try {
        return JSON.parse(window[storage].getItem(`foothold:${key}`)) ?? otherwise;
      } catch {
        return otherwise;
      }
    },
    /** The keys that begin with a prefix. */
    keys(prefix) {
      try {
        const all = Object.keys(window[storage]).filter((key) => key.startsWith(`foothold:${prefix}`));
        return all.map((key) => key.slice("foothold:".length));
      } catch {
        return [];
      }
    },
    keep(key, value) {
      try {
        if (value === null) window[storage].removeItem(`foothold:${key}`);
        else window[storage].setItem(`foothold:${key}`, JSON.stringify(value));
      } catch {
        // Play goes on without it.
      }
    },
  };
}

export const settings = memory("localStorage");
export const tab = memory("sessionStorage");

/** Whether Back or Forward brought this page, which may then say what was true long ago. */
export const isOldPage = performance.getEntriesByType("navigation").some((entry) => "type" in entry && entry.type === "back_forward");
