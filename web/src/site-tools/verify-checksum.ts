import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { SiteToolError } from "./site-tool";

const mismatch = (message: string) => new SiteToolError("checksum-mismatch", message, { pointer: "/id" });
const DAMAGED = "The stored file does not match its checksum. It must be uploaded again.";

/** Reads a file piece by piece, and refuses it unless its SHA-256 is `checksum`. */
export async function verifyChecksum(url: string, checksum: string): Promise<void> {
  const response = await fetch(url, { cache: "no-store" });
  if (!response.ok) {
    const { error } = await response.json();
    throw error.code === "CHECKSUM_MISMATCH" ? mismatch(DAMAGED) : new SiteToolError(error.code, error.message);
  }
  const hash = sha256.create();
  const hashing = new WritableStream<Uint8Array>({ write: (piece) => void hash.update(piece) });
  // The server cuts a download short at a damaged part.
  await response.body?.pipeTo(hashing).catch(() => {
    throw mismatch("The file could not be read to its end. If that happens again it is damaged, and must be uploaded again.");
  });
  if (bytesToHex(hash.digest()) !== checksum) throw mismatch(DAMAGED);
}
