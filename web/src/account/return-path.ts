/** Where to go after signing in. A link can name any target, so only one on this server is followed. */
export function returnPath(target: string | null, origin: string): string {
  const url = URL.canParse(target ?? "/", origin) ? new URL(target ?? "/", origin) : null;
  if (url?.origin !== origin || url.pathname.startsWith("//")) return "/";
  return url.pathname + url.search + url.hash;
}
