/** PowerPoint files in and out, beside LibreOffice. `EASEL_DECKS` names a folder of decks to import. */

import { readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Easel } from "../easel.ts";
import { type Finding, median, mediansInTurn } from "../measure.ts";
import { newFolder } from "../process.ts";
import { differences, easelPdf, officePdf, wordsFound } from "../slides.ts";

const IMPORTED_WIDTH = 1920;
const WORST_LISTED = 10;
const TIMED_DECKS = 3;
const UNDER_THREE_PERCENT = { unit: "%", baseline: { name: "the aim", value: 3 }, target: { atMost: 1 } };

type Slide = { name: string; difference: number };
type Artboard = { id: string; kind: string; role?: string; w: number; h: number };

const sizeOf = ({ w, h }: Artboard) => `${w}x${h}`;

const slidesOf = (deck: string, shares: number[]): Slide[] =>
  shares.map((difference, index) => ({ name: `${basename(deck)}, slide ${index + 1}`, difference }));

const worstFirst = (slides: Slide[]) => slides.toSorted((a, b) => b.difference - a.difference);

function tryImport(deck: string) {
  try {
    const [words, shares] = [wordsFound(deck, easelPdf(deck)), differences(deck, IMPORTED_WIDTH, officePdf(deck))];
    return [{ deck, words, slides: slidesOf(deck, shares) }];
  } catch (error) {
    console.error(`${deck}: ${error}`);
    return [];
  }
}

async function imports(folder: string): Promise<Finding[]> {
  const decks = readdirSync(folder).filter((name) => /\.p(pt|ot)x$/.test(name));
  const imported = decks.flatMap((name) => tryImport(join(folder, name)));
  const [words, slides] = [imported.flatMap(({ words }) => words), imported.flatMap(({ slides }) => slides)];
  const all = (value: number, atLeast: number) => ({ baseline: { name: "all", value }, target: { atLeast } });
  const findings: Finding[] = [
    { measure: "Decks that import", unit: "decks", easel: imported.length, ...all(decks.length, 1) },
    { measure: "Their words that are drawn", unit: "words", easel: words.filter(Boolean).length, ...all(words.length, 0.99) },
    {
      measure: `Pixels that plainly differ from LibreOffice's, median of ${slides.length} slides`,
      easel: median(slides.map(({ difference }) => difference)),
      ...UNDER_THREE_PERCENT,
    },
    ...worstFirst(slides)
      .slice(0, WORST_LISTED)
      .map(({ name, difference }) => ({ measure: name, unit: "%", easel: difference })),
  ];
  for (const { deck, slides } of imported.toSorted((a, b) => b.slides.length - a.slides.length).slice(0, TIMED_DECKS)) {
    const [easel = 0, value = 0] = await mediansInTurn(5, 0, [() => easelPdf(deck), () => officePdf(deck)]);
    const measure = `A PDF of ${basename(deck)}, ${slides.length} slides`;
    findings.push({ measure, unit: "ms", easel, baseline: { name: "LibreOffice", value }, target: { atMost: 0.2 } });
  }
  return findings;
}

/** Gives LibreOffice the fonts that Easel embeds, as a reader who has installed them would. */
async function fontConfig(easel: Easel, documentId: string): Promise<string> {
  const folder = newFolder();
  const rules = (await easel.get(`/api/v1/sessions/${documentId}/fonts.css`)).toString();
  for (const url of new Set(rules.match(/(?<=url\(")[^"]+/g)))
    writeFileSync(join(folder, `${basename(url)}.ttf`), await easel.get(url));
  const path = join(folder, "fonts.conf");
  writeFileSync(path, `<fontconfig><include>/etc/fonts/fonts.conf</include><dir>${folder}</dir></fontconfig>`);
  return path;
}

async function exportedTemplates(): Promise<Finding[]> {
  const easel = await Easel.start();
  const { templates }: { templates: { id: string }[] } = JSON.parse((await easel.get("/api/v1/templates")).toString());
  const [folder, slides]: [string, Slide[]] = [newFolder(), []];
  let fonts: string | undefined;
  for (const { id: templateId } of templates) {
    const id = await easel.createFrom(templateId);
    fonts ??= await fontConfig(easel, id);
    const exported = (query: string) => easel.get(`/api/v1/sessions/${id}/export?${query}`);
    const { boxes }: { boxes: Artboard[] } = JSON.parse((await exported("format=json")).toString()).values;
    const artboards = boxes.filter(({ kind, role }) => kind === "frame" && role !== "master");
    // A presentation has one slide size.
    for (const size of new Set(artboards.map(sizeOf))) {
      const ids = artboards.filter((artboard) => sizeOf(artboard) === size).map(({ id }) => id);
      const [json, deck] = [join(folder, "deck.json"), join(folder, `${templateId}-${size}.pptx`)];
      writeFileSync(json, await exported(`format=json&artboardIds=${ids}`));
      writeFileSync(deck, await exported(`format=pptx&slideSize=${size}&omitOtherSizes=true`));
      slides.push(...slidesOf(deck, differences(json, Number.parseInt(size, 10), officePdf(deck, fonts))));
    }
  }
  await easel.server.kill();
  const [worst] = worstFirst(slides);
  const measure = `The same for the worst of ${slides.length} exported slides of the templates (${worst?.name})`;
  return [{ measure, easel: worst?.difference ?? Number.NaN, ...UNDER_THREE_PERCENT }];
}

export async function powerpoint(): Promise<Finding[]> {
  const folder = process.env.EASEL_DECKS;
  return [...(folder ? await imports(folder) : []), ...(await exportedTemplates())];
}
