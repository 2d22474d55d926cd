import { queryOptions } from "@tanstack/react-query";
import { api, unwrap } from "../api/client";

/** How agents can join on this server. */
export const agentWaysQuery = queryOptions({ queryKey: ["agent-ways"], queryFn: () => unwrap(api.GET("/api/v1/agent-ways")) });
