import { queryOptions } from "@tanstack/react-query";
import { api, type Schemas, unwrap } from "../api/client";
import { masterThumbnail } from "../masters/masters";
import { listTools } from "../tools/tools";

/** Something that a new document can begin as. */
export interface Starter {
  kind: "blank" | "template" | "tool";
  name: string;
  description: string;
  picture?: string;
  newDocument: Schemas["NewSession"];
}

export const BLANK: Starter = {
  kind: "blank",
  name: "Blank design",
  description: "An empty canvas",
  newDocument: { toolId: "design", meta: { label: "Untitled" } },
};

/** A deck on a project's own masters. */
export function projectStarter(projectId: string, name: string): Starter {
  const newDocument = { toolId: "design", templateId: "project" };
  return {
    kind: "template",
    name,
    description: "A deck on this project’s masters",
    picture: masterThumbnail(projectId),
    newDocument,
  };
}

export const startersQuery = queryOptions({
  queryKey: ["starters"],
  queryFn: async (): Promise<Starter[]> => {
    const [{ templates }, tools] = await Promise.all([unwrap(api.GET("/api/v1/templates")), listTools()]);
    return [
      BLANK,
      ...templates.map(({ id, name, description }): Starter => {
        const newDocument = { toolId: "design", templateId: id, meta: { label: name } };
        return { kind: "template", name, description, picture: `/api/v1/templates/${id}/thumbnail`, newDocument };
      }),
      ...tools
        .filter(({ id }) => id !== "design")
        .map(({ id, name, description }): Starter => {
          return {
            kind: "tool",
            name,
            description,
            picture: `/api/v1/tools/${id}/thumbnail`,
            newDocument: { toolId: id, meta: { label: name } },
          };
        }),
    ];
  },
  staleTime: "static",
});
