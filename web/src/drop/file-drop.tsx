import { FileUp } from "lucide-react";
import { useEffect, useState } from "react";
import { importDocuments, isPresentation } from "../documents/import";
import { toast, toastError } from "../ui";
import styles from "./drop.module.css";
import { currentDropTarget } from "./drop-target";
import { hasFolder, withFolders } from "./dropped-files";

const isJson = ({ name = "", type }: { name?: string; type: string }) => type === "application/json" || /\.json$/i.test(name);
const isOneSvg = ([file, other]: { name?: string; type: string }[]) =>
  file !== undefined && !other && (file.type === "image/svg+xml" || /\.svg$/i.test(file.name ?? ""));
const carriesFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");

async function takeFiles(event: DragEvent) {
  const files = [...(event.dataTransfer?.files ?? [])];
  const { place, onFiles, onFolder, presentations, importsSvg, wantsJson } = currentDropTarget();
  if (onFolder && event.dataTransfer && hasFolder(event.dataTransfer)) return onFolder(await withFolders(event.dataTransfer));
  if (importsSvg && isOneSvg(files)) {
    if (onFiles)
      toast(`${files[0]?.name} becomes a document.`, { label: "Also keep the file", onPress: () => onFiles(files, event) });
    return importDocuments(files, place);
  }
  const taken = presentations ? files.filter(isPresentation) : [];
  const documents = files.filter((file) => /\.easel$/i.test(file.name) || (!presentations && isPresentation(file)));
  for (const file of files.filter(isJson)) if (!(await wantsJson?.(file))) documents.push(file);
  const others = files.filter((file) => !documents.includes(file) && !taken.includes(file));
  if (others[0] && !onFiles) toastError(`${others[0].name} cannot be added here. Design files end in .pptx, .easel or .json.`);
  if (others[0]) onFiles?.(others, event);
  if (taken.length > 0) presentations?.onFiles(taken);
  if (documents.length > 0) await importDocuments(documents, place);
}

/** Takes files that are dropped anywhere in the window, so that the browser never leaves the page to show one. */
export function FileDrop() {
  const [hint, setHint] = useState<string>();
  useEffect(() => {
    const unlisten = new AbortController();
    const { signal } = unlisten;
    let idle: number;

    function onDragOver(event: DragEvent) {
      if (!carriesFiles(event)) return;
      event.preventDefault();
      const { hint, presentations, importsSvg, wantsJson } = currentDropTarget();
      const items = [...(event.dataTransfer?.items ?? [])];
      if (items.some(isPresentation)) setHint(presentations?.hint ?? "Drop to import");
      else if (importsSvg && isOneSvg(items)) setHint("Drop to import");
      else setHint(!wantsJson && items.some(isJson) ? "Drop to import" : hint);
      // A drag that leaves the window or is cancelled sends no dependable last event; it just stops sending these.
      clearTimeout(idle);
      idle = window.setTimeout(() => setHint(undefined), 400);
    }

    function onDrop(event: DragEvent) {
      if (!carriesFiles(event)) return;
      event.preventDefault();
      setHint(undefined);
      takeFiles(event).catch(toastError);
    }

    addEventListener("dragover", onDragOver, { signal });
    addEventListener("drop", onDrop, { signal });
    return () => unlisten.abort();
  }, []);
  if (!hint) return null;
  return (
    <div className={styles.overlay}>
      <strong>
        <FileUp aria-hidden />
        {hint}
      </strong>
    </div>
  );
}
