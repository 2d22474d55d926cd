/** Draws decks with Easel and with LibreOffice, and compares what they drew. */

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { EASEL } from "./easel.ts";
import { newFolder } from "./process.ts";

const WIDTH = 480;
/** Of 255, in any channel. Smoothing moves the edge of a letter by less. */
const PLAIN_DIFFERENCE = 64;
const PROFILE = pathToFileURL(newFolder());

const run = (program: string, args: string[], env = {}) =>
  execFileSync(program, args, { encoding: "utf8", maxBuffer: 2 ** 30, stdio: "pipe", env: { ...process.env, ...env } });

export function easelPdf(deck: string): string {
  const pdf = join(newFolder(), "deck.pdf");
  run(EASEL, ["render", deck, "-o", pdf]);
  return pdf;
}

/** `fontConfig` names a Fontconfig file. */
export function officePdf(deck: string, fontConfig?: string): string {
  const folder = newFolder();
  const args = [`-env:UserInstallation=${PROFILE}`, "--headless", "--convert-to", "pdf", "--outdir", folder, deck];
  run("soffice", args, fontConfig && { FONTCONFIG_FILE: fontConfig });
  return join(folder, basename(deck).replace(/\.\w+$/, ".pdf"));
}

const picturesIn = (folder: string) =>
  readdirSync(folder)
    .toSorted((a, b) => a.localeCompare(b, "en", { numeric: true }))
    .map((name) => PNG.sync.read(readFileSync(join(folder, name))));

/** For each slide of a file that is `width` pixels wide, the percentage of pixels that plainly differ from the PDF's page. */
export function differences(file: string, width: number, pdf: string): number[] {
  const [ourFolder, theirFolder] = [newFolder(), newFolder()];
  run(EASEL, ["render", file, "-o", join(ourFolder, "slide.png"), "--separate", "--scale", String(WIDTH / width)]);
  const ours = picturesIn(ourFolder);
  const size = ["-scale-to-x", String(ours[0]?.width), "-scale-to-y", String(ours[0]?.height)];
  run("pdftoppm", ["-png", ...size, pdf, join(theirFolder, "slide")]);
  return picturesIn(theirFolder).map((theirs, index) => {
    const { data } = ours[index] ?? { data: Buffer.alloc(0) };
    if (data.length !== theirs.data.length) return 100;
    let differing = 0;
    for (let at = 0; at < data.length; at += 4) {
      const isPlain = (channel: number) =>
        Math.abs(data.readUInt8(at + channel) - theirs.data.readUInt8(at + channel)) > PLAIN_DIFFERENCE;
      if ([0, 1, 2].some(isPlain)) differing++;
    }
    return (100 * differing) / (data.length / 4);
  });
}

const lettersOf = (text: string) =>
  text
    .toLowerCase()
    .normalize("NFKC")
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** For each word in the XML of a deck's shown slides, whether the PDF has it. */
export function wordsFound(deck: string, pdf: string): boolean[] {
  const slides = run("unzip", ["-p", deck, "ppt/slides/*.xml"]).split(/(?=<p:sld[\s>])/);
  const shown = slides.filter((xml) => !/^<p:sld\s[^>]*show="(0|false)"/.test(xml));
  const runs = shown.flatMap((xml) => [...xml.replace(/<a:fld\b.*?<\/a:fld>/gs, "").matchAll(/<a:t>([^<]*)</g)]);
  const drawn = lettersOf(run("pdftotext", ["-raw", pdf, "-"])).join("");
  return runs.flatMap(([, words = ""]) => lettersOf(words.replace(/&\w+;/g, " "))).map((word) => drawn.includes(word));
}
