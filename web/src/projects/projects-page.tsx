import { useQuery } from "@tanstack/react-query";
import { Archive, LayoutGrid, Plus } from "lucide-react";
import { useState } from "react";
import { Link } from "react-aria-components";
import { mayCreate, useMe } from "../account/session";
import { Loaded } from "../page/loaded";
import { NoMatches } from "../page/no-matches";
import { Identity, Muted, Page, Row, SearchBox } from "../page/page";
import { matches } from "../page/search";
import { type Column, PagedTable } from "../page/table";
import { Button, capitalized, EmptyState, RelativeTime, SegmentedControl } from "../ui";
import { askForNewProject } from "./new-project";
import { projectPath } from "./paths";
import { ProjectMark } from "./project-mark";
import { groupsOf, type Project, projectsQuery } from "./projects";

const SHELVES = [
  { id: "active", label: "Active" },
  { id: "archived", label: "Archived" },
] as const;

const COLUMNS: Column<Project>[] = [
  {
    title: "Project",
    sortKey: ({ name }) => name,
    cell: (project) => (
      <Identity
        picture={<ProjectMark project={project} size={24} />}
        name={<Link href={projectPath(project.id)}>{project.name}</Link>}
      />
    ),
  },
  { title: "Open to", cell: (project) => <Muted>{["Members", ...groupsOf(project)].join(", ")}</Muted> },
  { title: "My role", cell: ({ myRole }) => <Muted>{capitalized(myRole)}</Muted> },
  {
    title: "Last change",
    kind: "time",
    sortKey: ({ updatedAt }) => updatedAt,
    cell: ({ updatedAt, updatedByName }) => (
      <>
        <RelativeTime time={updatedAt} /> by {updatedByName}
      </>
    ),
  },
  { title: "Documents", kind: "number", sortKey: ({ sessionCount }) => sessionCount, cell: ({ sessionCount }) => sessionCount },
];

export function ProjectsPage() {
  const projects = useQuery(projectsQuery);
  const [shelf, setShelf] = useState<"active" | "archived">("active");
  const [search, setSearch] = useState("");
  const newProject = mayCreate(useMe()) && (
    <Button variant="primary" icon={Plus} onPress={askForNewProject}>
      New project
    </Button>
  );

  const isShown = ({ name, archivedAt }: Project) => Boolean(archivedAt) === (shelf === "archived") && matches(search, name);

  function empty() {
    if (search) return <NoMatches />;
    return shelf === "archived" ? (
      <EmptyState icon={Archive} title="No archived projects">
        Archive a project in its settings to keep it as it is, read-only.
      </EmptyState>
    ) : (
      <EmptyState icon={LayoutGrid} title="No projects yet">
        A project holds documents and files, and decides who can open them.
      </EmptyState>
    );
  }

  return (
    <Page title="Projects" actions={newProject}>
      <Row spread>
        <SegmentedControl label="Show" options={SHELVES} value={shelf} onChange={setShelf} />
        <SearchBox label="Search projects" value={search} onChange={setSearch} />
      </Row>
      <Loaded query={projects}>
        {(all) => (
          <PagedTable
            label="Projects"
            columns={COLUMNS}
            items={all.filter(isShown)}
            keyOf={({ id }) => id}
            initialSort={{ title: "Last change", descending: true }}
            empty={empty()}
          />
        )}
      </Loaded>
    </Page>
  );
}
