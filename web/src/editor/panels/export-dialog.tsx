import { useState } from "react";
import { unwrap } from "../../api/client";
import { saveBlob } from "../../page/download";
import { FormDialog } from "../../page/form";
import { count, SegmentedControl, Select } from "../../ui";
import { ArtboardView } from "../artwork/artboard-view";
import { layerName } from "../commands";
import { useDocumentInfo } from "../routes";
import { boxOf, useEditor, useSession } from "../session";
import styles from "./export-dialog.module.css";

const FORMATS = [
  { id: "png", label: "PNG", about: "" },
  { id: "jpeg", label: "JPEG", about: "" },
  { id: "svg", label: "SVG", about: "One file, with its fonts and pictures inside." },
  { id: "pdf", label: "PDF", about: "A page for each artboard, with selectable text." },
  { id: "json", label: "JSON", about: "The whole document, to import again without loss." },
] as const;
type Format = (typeof FORMATS)[number]["id"];

const SCALES = [0.5, 1, 2, 3, 4].map((id) => ({ id, label: `${id}×` }));
const WHOLE_PAGE = "";

export function ExportDialog({ onClose }: { onClose(): void }) {
  const session = useSession();
  const { layers, pageId, selection } = useEditor((state) => state);
  const documentName = useDocumentInfo(session.id).data?.label ?? "Design";
  const artboards = layers.artboards(pageId).filter((row) => !row.hidden);
  const [format, setFormat] = useState<Format>("png");
  const [scale, setScale] = useState(1);
  const [chosenId, setChosenId] = useState<string>();
  const selectedId = (artboards.find(({ id }) => id === layers.artboardOf(selection[0] ?? "")?.id) ?? artboards[0])?.id;
  const artboardId = format === "json" ? WHOLE_PAGE : (chosenId ?? (format === "pdf" ? WHOLE_PAGE : selectedId) ?? WHOLE_PAGE);
  const artboard = layers.get(artboardId);
  const previewId = artboard?.id ?? artboards[0]?.id;
  const isBitmap = format === "png" || format === "jpeg";
  const pixels = artboard && `${Math.round(boxOf(artboard).w * scale)} × ${Math.round(boxOf(artboard).h * scale)} pixels`;

  async function download() {
    const query = new URLSearchParams({
      format,
      ...(artboard && { artboardId }),
      ...(!artboard && format !== "json" && { pageId }),
      ...(isBitmap && { scale: String(scale) }),
    });
    const response = await fetch(`/api/v1/sessions/${session.id}/export?${query}`);
    const name = artboard && artboards.length > 1 ? `${documentName} - ${layerName(artboard, layers)}` : documentName;
    await unwrap(Promise.resolve({ response, error: response.ok ? undefined : await response.json() }));
    saveBlob(`${name}.${format === "jpeg" ? "jpg" : format}`, await response.blob());
  }

  return (
    <FormDialog title="Export" action={`Export ${format.toUpperCase()}`} onSubmit={download} onClose={onClose}>
      {previewId && (
        <div className={styles.preview}>
          <ArtboardView artboardId={previewId} />
        </div>
      )}
      <SegmentedControl label="Format" options={FORMATS} value={format} onChange={setFormat} className={styles.formats} />
      <div className={styles.choices}>
        <Select
          label="Artboard"
          isDisabled={format === "json" || artboards.length === 0}
          value={artboardId}
          onChange={setChosenId}
          options={[
            { id: WHOLE_PAGE, label: artboards.length > 1 ? `All ${count(artboards.length, "artboard")}` : "Everything" },
            ...artboards.map((row) => ({ id: row.id, label: layerName(row, layers) })),
          ]}
        />
        {isBitmap && <Select label="Scale" options={SCALES} value={scale} onChange={setScale} />}
      </div>
      <p className={styles.about}>
        {isBitmap ? (pixels ?? "One picture, laid out as on the canvas.") : FORMATS.find(({ id }) => id === format)?.about}
      </p>
    </FormDialog>
  );
}
