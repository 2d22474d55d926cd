import { afterEach, expect, test, vi } from "vitest";
import { verifyChecksum } from "./verify-checksum";

/** Of "abc", from FIPS 180-2. */
const CHECKSUM = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

function verify(response: Response) {
  vi.stubGlobal("fetch", async () => response);
  return verifyChecksum("/file", CHECKSUM);
}

afterEach(() => vi.unstubAllGlobals());

test("a file with its checksum passes", async () => {
  await expect(verify(new Response("abc"))).resolves.toBeUndefined();
});

test.each([
  ["other bytes", () => new Response("abd")],
  ["a damaged first part", () => Response.json({ error: { code: "CHECKSUM_MISMATCH" } }, { status: 422 })],
  ["a download that is cut short", () => new Response(new ReadableStream({ pull: (stream) => stream.error(new Error()) }))],
])("%s is a mismatch", async (_, response) => {
  await expect(verify(response())).rejects.toMatchObject({ code: "checksum-mismatch" });
});
