// Calling the server. A refusal that nobody catches is shown as a toast.

export class Refusal extends Error {}

// The server's limit on a request, less what Base64 adds.
const LARGEST_FILE = 1_500_000;

/**
 * @param {string} name
 * @param {Record<string, unknown>} [fields]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function call(name, fields = {}, signal = undefined) {
  const request = { method: "POST", body: JSON.stringify(fields), signal };
  const response = await fetch(`api/${name}`, request).catch((error) => {
    if (signal?.aborted) throw error;
    throw new Refusal("The server does not answer. Start lowlands web again, then reload.");
  });
  const reply = await response.json().catch(() => ({ error: "The server failed." }));
  signal?.throwIfAborted();
  if (!response.ok) throw new Refusal(reply.error);
  return reply;
}

/**
 * Sends a file as its bytes, so that the server reads it as it would from the disk.
 * @param {string} name
 * @param {File} file
 */
export async function upload(name, file) {
  if (file.size > LARGEST_FILE) {
    throw new Refusal(`${file.name} is over 1.5 MB. Copy it into the games' folder instead.`);
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  const data = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return call(name, { file: file.name, data });
}

/**
 * The address of a page, such as `link("play", name)`.
 * @param {...(string | number)} parts
 */
export const link = (...parts) => `#/${parts.map(encodeURIComponent).join("/")}`;
