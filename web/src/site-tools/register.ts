import { ApiError } from "../api/client";
import { checkedArguments, inputSchema } from "./arguments";
import { ASSET_TOOLS } from "./asset-tools";
import { bounded } from "./bounded";
import { DOCUMENT_TOOLS } from "./document-tools";
import { PAGE_TOOLS } from "./page-tools";
import { type SiteTool, SiteToolError, viewChanged } from "./site-tool";
import { currentView } from "./view";

export interface ModelContext {
  registerTool(tool: object, options: { signal: AbortSignal }): Promise<void>;
}

/** Offers all thirteen tools until `until` aborts, or none if the browser refuses one. */
export async function registerSiteTools(context: ModelContext, until: AbortSignal): Promise<void> {
  const failed = new AbortController();
  const signal = AbortSignal.any([until, failed.signal]);
  try {
    for (const tool of [...PAGE_TOOLS, ...ASSET_TOOLS, ...DOCUMENT_TOOLS]) {
      const { name, title, description, effect } = tool;
      const annotations = { readOnlyHint: !effect, destructiveHint: effect === "edits", untrustedContentHint: true };
      const execute = (input: unknown) => run(tool, input, signal);
      await context.registerTool({ name, title, description, inputSchema: inputSchema(tool), annotations, execute }, { signal });
    }
  } catch (error) {
    failed.abort();
    if (!until.aborted) console.warn("The browser did not take the site tools.", error);
  }
}

/** Runs a tool. A failure is returned as `{error}`, since browsers drop the message of a thrown one. */
async function run(tool: SiteTool, input: unknown, registered: AbortSignal): Promise<object> {
  const view = currentView();
  try {
    if (registered.aborted) throw viewChanged();
    const result = await tool.run(checkedArguments(tool, input), view);
    // An edit that has landed is reported as such, wherever the person is by now.
    if (!tool.effect && (registered.aborted || !view.isCurrent())) throw viewChanged();
    return DOCUMENT_TOOLS.includes(tool) ? result : bounded(result);
  } catch (error) {
    return { error: failureOf(view.isCurrent() ? error : viewChanged()) };
  }
}

function failureOf(error: unknown): object {
  if (error instanceof SiteToolError) return { code: error.code, message: error.message, ...error.details };
  const code = error instanceof ApiError ? error.code.toLowerCase().replaceAll("_", "-") : "failed";
  return { code, message: error instanceof Error ? error.message : String(error) };
}
