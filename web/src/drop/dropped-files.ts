export const hasFolder = ({ items }: DataTransfer) => [...items].some((item) => item.webkitGetAsEntry()?.isDirectory);

/** The files of a drop, with those inside its folders. Those keep their path, as when a folder is picked. */
export async function withFolders(transfer: DataTransfer): Promise<File[]> {
  // The transfer is emptied as soon as the event has been handled.
  const items = [...transfer.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const lists = items.map(({ entry, file }) => (entry?.isDirectory ? filesIn(entry) : file ? [file] : []));
  return (await Promise.all(lists)).flat();
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.name.startsWith(".") || entry.name === "node_modules") return [];
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [Object.defineProperty(file, "webkitRelativePath", { value: entry.fullPath.slice(1) })];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    files.push(...(await Promise.all(batch.map(filesIn))).flat());
  }
}
