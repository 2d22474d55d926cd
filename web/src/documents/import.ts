import { navigate } from "wouter/use-browser-location";
import { refresh } from "../api/actions";
import type { Schemas } from "../api/client";
import { postFile } from "../api/post-file";
import { queryClient } from "../api/query-client";
import type { Place } from "../drop/drop-target";
import { listTransfer, type TransferControl } from "../files/transfers";
import { askToAdopt } from "../masters/adopt-template";
import { documentPath } from "../projects/paths";
import { placeOrDrafts, projectQuery } from "../projects/projects";
import { count, messageOf, toast, toastError } from "../ui";
import { showImportReport } from "./import-report";

export const PRESENTATION_TYPES = [".pptx", ".potx"];
export const DOCUMENT_TYPES = [...PRESENTATION_TYPES, ".svg", ".easel", ".json", "application/json"];

/** Also the kinds that Easel does not read, for the server to refuse by name. */
const PRESENTATION_NAME = /\.((ppt|pot|pps)[xm]?|key|odp)$/i;

/** A dragged file has no name until it is dropped. */
export const isPresentation = ({ name = "", type }: { name?: string; type: string }): boolean =>
  PRESENTATION_NAME.test(name) || /presentationml|ms-powerpoint/.test(type);

type Progress = { step: "opening" } | { step: "slides" | "pictures"; done: number; of: number };

function describe(progress: Progress): { activity: string; fraction: number } {
  if (progress.step === "opening") return { activity: "Opening the file", fraction: 0 };
  const { step, done, of } = progress;
  if (step === "slides" && done === of) return { activity: "Unpacking the pictures", fraction: 1 };
  const doing = step === "slides" ? "Reading slide" : "Preparing picture";
  return { activity: `${doing} ${Math.min(done + 1, of)} of ${of}`, fraction: done / of };
}

/** Posts a file to an import route, and shows in the tray how far the upload and then the server have come. */
export function postToImport<Answer>(path: string, file: File, { signal, update }: TransferControl): Promise<Answer> {
  update({ status: "sending", activity: "Uploading" });
  return postFile<Answer, Progress>(path, file, {
    signal,
    onProgress: (fraction) => update({ fraction }),
    onServerProgress: (progress) => update(describe(progress)),
  });
}

/** Runs an import that the tray lists and can cancel. A failure is shown, and gives nothing. */
export async function watchImport<Result>(file: File, run: (transfer: TransferControl) => Promise<Result>) {
  const transfer = listTransfer(file);
  try {
    return await run(transfer);
  } catch (error) {
    if (!transfer.signal.aborted) toastError(`Could not import ${file.name}. ${messageOf(error)}`);
    return undefined;
  } finally {
    transfer.dismiss();
  }
}

function importDocument(file: File, place?: Place) {
  return watchImport(file, async (transfer) => {
    const { projectId, folderId } = await placeOrDrafts(place);
    const stem = file.name.replace(PRESENTATION_NAME, "").replace(/\.(svg|easel|json)$/i, "");
    const query = new URLSearchParams({ name: stem.slice(0, 200).trim() || "Untitled", ...(folderId && { folderId }) });
    const path = `/api/v1/projects/${encodeURIComponent(projectId)}/import?${query}`;
    const { id, tokens, ...answer } = await postToImport<Schemas["ImportedSession"]>(path, file, transfer);
    const project = tokens ? await queryClient.fetchQuery(projectQuery(projectId)).catch(() => undefined) : undefined;
    const template = project?.canManage ? { projectId, documentId: id, tokens } : undefined;
    return { ...answer, fileName: file.name, documentId: id, template };
  });
}

/** A single file opens at once, unless the person has gone elsewhere meanwhile. Of several, one that fails stops no other. */
export async function importDocuments(files: File[], place?: Place) {
  const from = location.pathname;
  const results = [];
  for (const file of files) results.push(await importDocument(file, place));
  const imports = results.filter((result) => result !== undefined);
  const reported = imports.filter(({ report }) => report.length > 0);
  if (files.length === 1 && imports[0] && location.pathname === from) {
    navigate(documentPath(imports[0].documentId));
    const { template, isTemplate, fileName } = imports[0];
    if (reported[0]) showImportReport(reported[0]);
    else if (template && isTemplate) askToAdopt(template);
    else if (template)
      toast(`Imported ${fileName}`, { label: "Use as the project’s template", onPress: () => askToAdopt(template) });
  } else if (imports.length > 0) {
    toast(`Imported ${count(imports.length, "document")}`);
    for (const each of reported) {
      const action = { label: "See the report", onPress: () => showImportReport(each), waits: true };
      toast(`Some of ${each.fileName} did not carry over.`, action);
    }
  }
  await refresh();
}
