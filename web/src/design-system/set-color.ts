import type { TokenGroup } from "./design-system";

interface TokenSets {
  $metadata?: { tokenSetOrder?: string[] };
  $themes?: { name: string; selectedTokenSets?: Record<string, string> }[];
}

/** The groups that a theme reads, the one that wins last. A plain DTCG file is a single group. */
function groupsOf(tokens: TokenGroup & TokenSets, themeName: string | null): TokenGroup[] {
  if (!tokens.$themes && !tokens.$metadata) return [tokens];
  const ordered = [...new Set([...(tokens.$metadata?.tokenSetOrder ?? []), ...Object.keys(tokens)])];
  const sets = ordered.filter((set) => !set.startsWith("$") && set in tokens);
  const theme = tokens.$themes?.find(({ name }) => name === themeName);
  const withStatus = (status: string) => sets.filter((set) => theme?.selectedTokenSets?.[set] === status);
  return (theme ? [...withStatus("source"), ...withStatus("enabled")] : sets).map((set) => tokens[set] as TokenGroup);
}

const childOf = (group: TokenGroup | undefined, key: string) =>
  group && Object.hasOwn(group, key) ? (group[key] as TokenGroup) : undefined;

/** The path in `{color.navy}`. */
export const aliasIn = (written: string) => /^\{([^{}]+)\}$/.exec(written)?.[1];

/** The path of the token that the one at `path` is linked to, in that theme. */
export function aliasOf(tokens: TokenGroup, themeName: string | null, path: string): string | undefined {
  const found = groupsOf(tokens, themeName).map((group) => path.split(".").reduce(childOf, group));
  const token = found.findLast(Boolean);
  const value = token?.$value ?? token?.value;
  return typeof value === "string" ? aliasIn(value) : undefined;
}

/** A copy of `tokens` in which the colour at `path` is `value` in that theme. A token that is missing is added. */
export function withColor(tokens: TokenGroup, themeName: string | null, path: string, value: string): TokenGroup {
  const copy = structuredClone(tokens);
  const keys = path.split(".");
  const groups = groupsOf(copy, themeName);
  let token = groups.findLast((group) => keys.reduce(childOf, group)) ?? groups.at(-1) ?? copy;
  for (const key of keys) {
    const child = childOf(token, key) ?? {};
    token[key] = child;
    token = child;
  }
  Object.assign(token, "value" in token ? { value } : { $type: "color", $value: value });
  return copy;
}
