import { act } from "../../api/actions";
import { showDialog } from "../../page/dialogs";
import { messageOf, toast, toastError } from "../../ui";
import { importDesignSystem, restoreVersion } from "../design-system";
import { ImportDialog } from "./import-dialog";
import { isDesignSystem, isTokenFile, readTokenFiles } from "./token-files";

/** Tokens are reviewed first. A design system that Easel exported has its roles already. */
export async function startImport(projectId: string, given: File[], versionBefore?: number) {
  const announce = (what: string, version: number) => {
    const undo = { label: "Undo", onPress: () => act(() => restoreVersion(projectId, version - 1, version)) };
    toast(`Imported ${what}`, version === versionBefore ? undefined : undo);
  };
  const chosen = given.filter(isTokenFile);
  const [first] = chosen;
  if (!first) return toastError("There are no token files here. They end in .json, .tokens or .zip.");
  if (chosen.length === 1 && (await isDesignSystem(first))) {
    return importDesignSystem(projectId, first).then(
      ({ version }) => announce(first.name, version),
      (error) => toastError(`Could not import ${first.name}. ${messageOf(error)}`),
    );
  }
  const files = await readTokenFiles(chosen);
  const onImported = (version: number) => announce("the tokens", version);
  showDialog((close) => <ImportDialog projectId={projectId} files={files} onImported={onImported} onClose={close} />);
}
