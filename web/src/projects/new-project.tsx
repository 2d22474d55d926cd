import { navigate } from "wouter/use-browser-location";
import { showDialog } from "../page/dialogs";
import { NameDialog } from "../page/form";
import { projectPath } from "./paths";
import { createProject } from "./projects";

export function askForNewProject() {
  const create = async (name: string) => navigate(projectPath((await createProject(name)).id));
  showDialog((close) => <NameDialog title="New project" action="Create project" onSubmit={create} onClose={close} />);
}
