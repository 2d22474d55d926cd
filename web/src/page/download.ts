/** Hands bytes to the browser as a downloaded file. */
export function saveBlob(name: string, blob: Blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function saveText(name: string, type: string, text: string) {
  saveBlob(name, new Blob([text], { type }));
}
