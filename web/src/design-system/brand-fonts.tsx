import { useQuery } from "@tanstack/react-query";
import { Trash2, Upload } from "lucide-react";
import { useEffect } from "react";
import { useMe } from "../account/session";
import { act } from "../api/actions";
import { deleteFile, filesQuery, fileUrl, type StoredFile } from "../files/files";
import { enqueueUploads } from "../files/upload-queue";
import { FileButton } from "../page/file-button";
import { Loaded } from "../page/loaded";
import { Card, Identity, Muted, Section } from "../page/page";
import { type Column, Table } from "../page/table";
import type { Project } from "../projects/projects";
import { askToConfirm, byteSize, IconButton } from "../ui";
import styles from "./design-system.module.css";
import { cssFamily, specimenFamily } from "./typefaces";

const familyOf = ({ asset, name }: StoredFile) => asset.meta?.name ?? name;

function FontSpecimen({ url, family }: { url: string; family: string }) {
  useEffect(() => {
    const face = new FontFace(specimenFamily(family), `url(${url})`);
    document.fonts.add(face);
    return () => void document.fonts.delete(face);
  }, [url, family]);
  return (
    <span className={styles.specimen} style={{ fontFamily: cssFamily(family), fontSize: 22 }}>
      Hamburgefonstiv 0123
    </span>
  );
}

export function BrandFonts({ project }: { project: Project }) {
  const me = useMe();
  const shelf = { id: project.id };
  const fonts = useQuery({ ...filesQuery(shelf), select: ({ files }) => files.filter(({ asset }) => asset.type === "font") });

  async function remove(font: StoredFile) {
    const question = {
      title: `Remove ${font.name}?`,
      message: "Text that uses it is drawn in another font.",
      action: "Remove",
      danger: true,
    };
    if (await askToConfirm(question)) await act(() => deleteFile(shelf, font.id, { force: project.canManage }));
  }

  const columns: Column<StoredFile>[] = [
    { title: "Family", cell: (font) => <Identity name={familyOf(font)} detail={`${font.name} · ${byteSize(font.size)}`} /> },
    { title: "Specimen", cell: (font) => <FontSpecimen url={fileUrl(shelf, font.id)} family={familyOf(font)} /> },
    {
      title: "Actions",
      kind: "actions",
      cell: (font) =>
        project.canEdit &&
        (project.canManage || font.createdBy === me.sub) && (
          <IconButton icon={Trash2} label={`Remove ${font.name}`} dense onPress={() => remove(font)} />
        ),
    },
  ];
  const add = project.canEdit && (
    <FileButton
      icon={Upload}
      accept={[".ttf", ".otf", ".woff", ".woff2"]}
      multiple
      onFiles={(files) => enqueueUploads(shelf, files)}
    >
      Upload fonts
    </FileButton>
  );
  const none = (
    <Card>
      <Muted>None yet. Documents use Easel’s own sans, display and mono.</Muted>
    </Card>
  );
  return (
    <Section
      title="Brand fonts"
      description="TrueType, OpenType or WOFF files. The editor, agents and exports all draw with them."
      actions={add}
    >
      <Loaded query={fonts}>
        {(found) =>
          found.length > 0 ? <Table label="Brand fonts" columns={columns} items={found} keyOf={({ id }) => id} /> : none
        }
      </Loaded>
    </Section>
  );
}
