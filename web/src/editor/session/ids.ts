/** `crypto.randomUUID` is missing on plain-HTTP hosts, which a self-hosted editor often is. */
export function randomId(length: number): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) => (byte % 36).toString(36)).join("");
}

/** Agents read and type layer ids, so they are short and say what the layer is. */
export const newLayerId = (kind = "layer"): string => `${kind === "frame" ? "artboard" : kind}-${randomId(8)}`;
