import { type EditorSession, newLayerId, type Operation, type Page, pagesOf } from "../session";

const pageValues = (pages: readonly Page[]) => ({ pages: pages.map(({ id, name }, order) => ({ id, name, order })) });

export function addPage(session: EditorSession): void {
  const pages = pagesOf(session.state.inputs);
  const page = { id: newLayerId("page"), name: `Page ${pages.length + 1}`, order: pages.length };
  session.edit("Add a page", { inputValues: pageValues([...pages, page]) });
  session.showPage(page.id);
}

export function renamePage(session: EditorSession, id: string, name: string): void {
  const pages = pagesOf(session.state.inputs).map((page) => (page.id === id ? { ...page, name } : page));
  session.edit("Rename a page", { inputValues: pageValues(pages) });
}

/** Layer edits and inputs cannot share a step, so the page is emptied first, and stays if that is refused. */
export async function removePage(session: EditorSession, id: string): Promise<void> {
  const layerOperations = session.state.layers.roots(id).map((row): Operation => ({ op: "remove", id: row.id, cascade: true }));
  if (layerOperations.length > 0 && (await session.edit("Empty a page", { layerOperations })).t === "refused") return;
  session.edit("Delete a page", { inputValues: pageValues(pagesOf(session.state.inputs).filter((page) => page.id !== id)) });
  session.zoomToFit();
}
