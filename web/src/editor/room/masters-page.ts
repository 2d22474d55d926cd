/**
 * A page's masters are stored on it, among its slides. The editor shows them as a page of their own, so that
 * whatever goes by the page (painting, picking, following, finding) keeps the two apart.
 */

/** No stored id has it. */
const MARK = "\0";

export const isMastersPage = (pageId: string): boolean => pageId.startsWith(MARK);

/** The page as the server knows it. */
export const storedPageOf = (pageId: string): string => (isMastersPage(pageId) ? pageId.slice(MARK.length) : pageId);

export const mastersPageOf = (pageId: string): string => MARK + storedPageOf(pageId);
