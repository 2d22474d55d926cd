/** The routes in use, until the server publishes its OpenAPI description. */

type Json<Body> = { content: { "application/json": Body } };
type Call<Reply, Body = never, Path = never> = {
  parameters: [Path] extends [never] ? { path?: never } : { path: Path };
  responses: { 200: Json<Reply>; default: Json<components["schemas"]["ErrorBody"]> };
} & ([Body] extends [never] ? { requestBody?: never } : { requestBody: Json<Body> });

type AgentRole = "viewer" | "editor";
type OrgRole = "viewer" | "member" | "author" | "approver" | "admin" | "owner";
type Agent = { id: string; label: string; role: AgentRole; expiresAt: string; revokedAt?: string; connected: boolean };
type Agents = {
  get: Call<
    { enabled: boolean; canEdit: boolean; canInvite?: boolean; agents: (Agent & { actingFor: string; canRevoke: boolean })[] },
    never,
    { id: string }
  >;
  post: Call<
    { agent: Agent; secret: string; endpoint: string },
    { label: string; role: AgentRole; hours: number },
    { id: string }
  >;
};
type Revoke = { delete: Call<unknown, never, { id: string; agentId: string }> };

export interface components {
  schemas: {
    AgentRole: AgentRole;
    OrgRole: OrgRole;
    ProjectRole: "viewer" | "editor" | "manager" | "owner";
    ErrorBody: { error: { code: string; message: string } };
    SignedIn: { user: { sub: string; email: string; name: string; groups: string[]; role: OrgRole; hasPassword: boolean } };
  };
}

export interface paths {
  "/api/auth/session": { get: Call<components["schemas"]["SignedIn"]> };
  "/api/auth/logout": { post: Call<unknown> };
  "/api/auth/config": { get: Call<{ providers: { id: string; name: string; kind: string; loginPath: string }[] }> };
  "/api/auth/password/login": { post: Call<unknown, { email: string; password: string }> };
  "/api/auth/password/link": { post: Call<{ email: string; name: string; isNew: boolean }, { token: string }> };
  "/api/auth/password/set": { post: Call<unknown, { token: string; password: string; name?: string }> };
  "/api/v1/me": { patch: Call<unknown, { name: string; email?: string }> };
  "/api/v1/me/password": { put: Call<unknown, { current?: string; password: string }> };
  "/api/v1/sessions/{id}/agents": Agents;
  "/api/v1/projects/{id}/agents": Agents;
  "/api/v1/sessions/{id}/agents/{agentId}": Revoke;
  "/api/v1/projects/{id}/agents/{agentId}": Revoke;
}
