import { queryOptions } from "@tanstack/react-query";
import { api, unwrap } from "../api/client";

/** The names of the groups that have someone in them. */
export const groupsQuery = queryOptions({
  queryKey: ["groups"],
  queryFn: async () => (await unwrap(api.GET("/api/v1/groups"))).groups.map(({ name }) => name),
});
