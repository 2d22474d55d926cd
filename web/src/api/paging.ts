/** Follows `nextOffset` to the end of a list. */
export async function allPages<Page extends { nextOffset: number | null }>(read: (offset: number) => Promise<Page>) {
  let page = await read(0);
  const pages: [Page, ...Page[]] = [page];
  while (page.nextOffset !== null) {
    page = await read(page.nextOffset);
    pages.push(page);
  }
  return pages;
}
