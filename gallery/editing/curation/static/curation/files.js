// Getting a file ready for the editor to send, and saving one that the server makes.

import { csrfToken } from "../gallery/js/requests.js";

const SMALL_ENOUGH_BYTES = 300_000;
const LONGER_SIDE = 800;

/** A large photo, made small and upright, so that it is quick to send each time it is read again. */
export async function shrunk(file) {
  if (!file.type.startsWith("image/") || file.size <= SMALL_ENOUGH_BYTES) return file;
  try {
    const bitmap = await createImageBitmap(file);
    const scale = Math.min(1, LONGER_SIDE / Math.max(bitmap.width, bitmap.height));
    const canvas = new OffscreenCanvas(Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale));
    const context = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
    context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
    bitmap.close();
    const type = /jpeg|hei[cf]/.test(file.type) ? "image/jpeg" : "image/png";
    return new File([await canvas.convertToBlob({ type, quality: 0.9 })], file.name);
  } catch {
    // The server may read what this browser cannot, and otherwise says why not.
    return file;
  }
}

/**
 * Post a form, and save the answer as a file. Resolves to what went wrong, if anything.
 * @param {string} url
 * @param {FormData} body
 */
export async function save(url, body) {
  body.set("csrfmiddlewaretoken", csrfToken() ?? "");
  try {
    // As for htmx, a refusal then comes as a sentence.
    const response = await fetch(url, { method: "POST", body, headers: { "HX-Request": "true" } });
    if (!response.ok) return response.status < 500 ? await response.text() : `The server answered with error ${response.status}.`;
    const [, download] = response.headers.get("Content-Disposition")?.split('"') ?? [];
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(await response.blob()), download }).click();
    return "";
  } catch {
    return "That needs the server, which cannot be reached just now.";
  }
}

/** What was dropped or pasted, as a file, or null. */
export function fileIn(transfer) {
  const text = transfer.getData("text/plain");
  return transfer.files[0] ?? (text.trim() ? new File([text], "The pasted text") : null);
}
