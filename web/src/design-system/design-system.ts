import { queryOptions } from "@tanstack/react-query";
import { ApiError, api, byId, rawBody, unwrap } from "../api/client";
import { askToConfirm, capitalized } from "../ui";
import type { RuleParameters } from "./rule-kinds";
import type { DrawnFamilies } from "./typefaces";

export interface TextStyle {
  basedOn?: string;
  font?: string;
  fontSize?: number;
  weight?: string;
  lineHeight?: number;
  tracking?: number;
  fg?: string;
  italic?: boolean;
}

export interface HouseRule {
  id: string;
  kind: string;
  label: string;
  requirement: string;
  parameters: RuleParameters;
}

export type TokenGroup = Record<string, unknown>;

/** A design system as it is written and stored. */
export interface Source {
  name: string;
  tokens: TokenGroup;
  theme: string | null;
  textStyles: Record<string, TextStyle>;
  referenceWidth: number;
  houseRules: HouseRule[];
}

export interface Color {
  path: string;
  name: string;
  value: string;
  /** For a role that no token fills. */
  standIn?: boolean;
}

/** The same with every alias and default resolved, as agents read it. */
export interface Brief {
  theme: string | null;
  themes: { name: string }[];
  colors: Color[];
  assets: { id: string; name: string }[];
  coverage: { colors: number; colorsListed: number };
  type: { families: string[]; styles: Record<string, TextStyle> };
}

export interface Editing {
  source: Source;
  brief: Brief;
  families: DrawnFamilies;
  canChange: boolean;
  save: (change: Partial<Source>) => Promise<unknown>;
}

export const themeOption = (id: string) => ({ id, label: capitalized(/theme/i.test(id) ? id : `${id} theme`) });

const ROUTE = "/api/v1/projects/{id}/design-system";

async function read(projectId: string) {
  const { designSystem, brief, isDefault, version, drawnFamilies } = await unwrap(api.GET(ROUTE, byId(projectId)));
  return { source: designSystem as Source, brief: brief as Brief, isDefault, version, families: drawnFamilies };
}

export function designSystemQuery(projectId: string) {
  return queryOptions({ queryKey: ["design-system", projectId], queryFn: () => read(projectId) });
}

/** Sends a change that was made to the version `base`. The server keeps what others have changed since; a clash is put to the person. */
async function saveOver<Reply>(base: number, send: (query: { base: number; force?: 1 }) => Promise<Reply>): Promise<Reply> {
  try {
    return await send({ base });
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "CONFLICT")) throw error;
    const message = `${error.message} If you save yours, theirs stays under Versions.`;
    if (!(await askToConfirm({ title: "You both changed this", message, action: "Save mine instead", danger: true })))
      throw error;
    return send({ base, force: 1 });
  }
}

export function saveDesignSystem(id: string, body: Source, base: number) {
  return saveOver(base, (query) => unwrap(api.PUT(ROUTE, { params: { path: { id }, query }, body })));
}

/** Version 0 is the default design system. */
export function restoreVersion(id: string, version: number, base: number) {
  return saveOver(base, (query) =>
    unwrap(api.POST(`${ROUTE}/versions/{version}/restore`, { params: { path: { id, version }, query } })),
  );
}

/** Uploads the file unparsed, so that the server can name the line of a fault. */
export function importDesignSystem(projectId: string, file: File) {
  return unwrap(api.PUT(ROUTE, { ...byId(projectId), ...rawBody(file) }));
}
