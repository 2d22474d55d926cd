/** What each action of the audit log says, up to the name of its subject. */
const VERBS = new Map(
  Object.entries({
    "agent.connect": "connected to",
    "agent.disconnect": "disconnected from",
    "agent.expire": "lost its invitation to",
    "agent.invite": "invited {agent} to",
    "agent.pause": "paused {agent} in",
    "agent.project-invite": "invited {agent} to",
    "agent.project-revoke": "revoked {agent} in",
    "agent.project-write": "made a change in",
    "agent.resume": "resumed {agent} in",
    "agent.revoke": "revoked {agent} in",
    "agent.tool-call": "called {tool} in",
    "auth.password-set": "set the password of",
    "auth.sign-in": "signed in",
    "auth.sign-out": "signed out",
    "collab.join": "joined",
    "collab.leave": "left",
    "policy.agents-pause": "paused all agents",
    "policy.agents-resume": "resumed all agents",
    "policy.inputs": "changed the input locks of",
    "project.create": "created the project",
    "project.file-delete": "deleted {file} from",
    "project.file-update": "changed the details of {file} in",
    "project.file-upload": "uploaded {file} to",
    "project.folder.create": "created a folder in",
    "project.folder.delete": "deleted a folder in",
    "project.folder.move": "moved an item in",
    "project.member.add": "added {person} to",
    "project.member.remove": "removed {person} from",
    "project.member.update": "changed the role of {person} in",
    "project.update": "changed the settings of",
    "session.create": "created",
    "session.delete": "binned",
    "session.restore": "restored",
    "session.restore-revision": "restored an earlier version of",
    "session.revert": "took back work in",
    "user.create": "added the account of",
    "user.disable": "disabled",
    "user.enable": "enabled",
    "user.link": "issued a one-time link for",
    "user.update": "changed the account of",
  }),
);

/** Words and `{slots}` in turn. An action from a newer server is shown as it is named. */
export function wordingOf(action: string): { parts: string[]; hasSubject: boolean } {
  const verb = VERBS.get(action) ?? action;
  return { parts: verb.split(/(\{\w+\})/), hasSubject: !/^(auth\.sign|policy\.agents)/.test(action) };
}
