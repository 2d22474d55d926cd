/** Hands text to the browser as a downloaded file. */
export function saveText(name: string, type: string, text: string) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
